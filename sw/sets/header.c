#include "sets/header.h"

#include "base/error.h"
#include "base/stored.h"

#include <inttypes.h>
#include <zlib.h>

enum { VERSION = 2, SYMMETRY_FLAG = 1, COUNT_SIZE = 6, VERSION_1_COUNT_SIZE = 4 };

/* Where the fields lie. */
enum {
    AT_FLAGS = CT_BINARY_MARK_SIZE,
    AT_PATHS = 16,
    AT_CODE_BITS = 24,
    AT_LISTED = 32,
    AT_SIZES = 64,
    AT_COUNTS = AT_SIZES + 8 * CT_SHARDS,
    AT_CHECKSUM = CT_SET_PAGE - 4
};

void ct_header_start(ct_set_header *header, bool symmetry) {
    *header =
        (ct_set_header){.info = {.bytes = CT_SET_PAGE, .symmetry = symmetry, .version = VERSION}};
}

static void place_index(ct_set_header *header, ct_extent *extent) {
    for (unsigned level = 0; level < CT_INDEX_LEVELS; level++) {
        const uint64_t size = ct_level_listings(extent->positions, level) * CT_LISTING_SIZE;
        extent->levels[level] = ct_place_after(header->info.bytes, size);
        header->info.bytes = extent->levels[level] + size;
    }
    header->blocks += ct_level_listings(extent->positions, 0);
}

void ct_header_add(ct_set_header *header, unsigned shard, const ct_set_info *segment) {
    ct_set_info *info = &header->info;
    const uint64_t offset =
        info->version == 1 ? ct_place_after(info->bytes, segment->bytes) : info->bytes;
    header->extents[shard] = (ct_extent){.offset = offset,
                                         .size = segment->bytes,
                                         .positions = segment->positions,
                                         .first_position = info->positions,
                                         .first_block = header->blocks};
    info->bytes = offset + segment->bytes;
    info->positions += segment->positions;
    info->paths = ct_add_paths(info->paths, segment->paths);
    info->code_bits += segment->code_bits;
    if (info->version != 1)
        place_index(header, &header->extents[shard]);
}

unsigned ct_header_shard_at(const ct_set_header *header, uint64_t index) {
    unsigned shard = 0;
    for (unsigned step = CT_SHARDS / 2; step; step /= 2)
        shard += header->extents[shard + step].first_position <= index ? step : 0;
    return shard;
}

void ct_header_write(const ct_set_header *header, uint8_t page[CT_SET_PAGE]) {
    memset(page, 0, CT_SET_PAGE);
    ct_stored_mark(CT_FORMAT_SET, page);
    ct_store_number(page + AT_FLAGS, header->info.symmetry ? SYMMETRY_FLAG : 0, 4);
    ct_store_number(page + AT_PATHS, header->info.paths, 8);
    ct_store_number(page + AT_CODE_BITS, header->info.code_bits, 8);
    for (unsigned shard = 0; shard < CT_SHARDS; shard++) {
        ct_store_number(page + AT_SIZES + 8 * shard, header->extents[shard].size, 8);
        ct_store_number(page + AT_COUNTS + COUNT_SIZE * shard, header->extents[shard].positions,
                        COUNT_SIZE);
    }
    ct_store_number(page + AT_CHECKSUM, crc32(0, page, AT_CHECKSUM), 4);
}

static bool is_plausible(const ct_set_info *segment) {
    /* A record has at least five bits, and is far shorter than a page. */
    return segment->positions <= (uint64_t)CT_BLOCK_POSITIONS << CT_INDEX_LEVELS * CT_LEVEL_BITS &&
           segment->bytes >= (segment->positions + 1) / 2 &&
           segment->bytes <= segment->positions * CT_SET_PAGE / 2;
}

static ct_status read_extents(const uint8_t *page, ct_set_header *header, ct_error *error) {
    const size_t count_size = header->info.version == 1 ? VERSION_1_COUNT_SIZE : COUNT_SIZE;
    for (unsigned shard = 0; shard < CT_SHARDS; shard++) {
        const ct_set_info segment = {
            .bytes = ct_load_number(page + AT_SIZES + 8 * shard, 8),
            .positions = ct_load_number(page + AT_COUNTS + count_size * shard, count_size)};
        if (!is_plausible(&segment))
            return CT_FAIL(error, CT_BAD_INPUT, "the set is damaged: shard %u's size is wrong",
                           shard);
        ct_header_add(header, shard, &segment);
    }
    return CT_OK;
}

ct_status ct_header_read(const uint8_t page[CT_SET_PAGE], uint32_t version, uint64_t file_size,
                         ct_set_header *header, ct_error *error) {
    if (file_size < CT_SET_PAGE)
        return CT_FAIL(error, CT_BAD_INPUT, "the set is truncated within its header");
    if (ct_load_number(page + AT_CHECKSUM, 4) != crc32(0, page, AT_CHECKSUM))
        return CT_FAIL(error, CT_BAD_INPUT, "the set is damaged: its header's checksum is wrong");
    const uint64_t flags = ct_load_number(page + AT_FLAGS, 4);
    if (flags > SYMMETRY_FLAG)
        return CT_FAIL(error, CT_BAD_INPUT, "the set's format needs a newer version of ChipTest");

    ct_header_start(header, flags == SYMMETRY_FLAG);
    header->info.version = version;
    CT_TRY(read_extents(page, header, error));
    ct_set_info *info = &header->info;
    info->paths = ct_load_number(page + AT_PATHS, 8);
    info->code_bits = ct_load_number(page + AT_CODE_BITS, 8);
    info->listed = ct_load_number(page + AT_LISTED, 8);
    if (file_size != info->bytes)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "the set is %s: it has %" PRIu64 " bytes, and should have %" PRIu64,
                       file_size < info->bytes ? "truncated" : "damaged", file_size, info->bytes);
    return CT_OK;
}
