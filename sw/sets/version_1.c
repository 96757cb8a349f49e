#include "sets/version_1.h"

#include "base/array.h"
#include "base/error.h"
#include "codes/huffman.h"
#include "codes/list.h"

#include <stdlib.h>
#include <sys/param.h>
#include <zlib.h>

enum { SLOT_SIZE = 16, POSITIONS_PER_SLOT = 16, WINDOW = 64 * 1024 };

/* The records of one slot. */
typedef struct {
    uint64_t offset; /* from the segment's start */
    uint32_t size, checksum;
} bucket;

/* Where a position's key puts it. */
typedef struct {
    unsigned shard;
    uint32_t order, slot;
} place;

static uint32_t slots_of(const ct_set *set, unsigned shard) {
    return (uint32_t)ct_parts_for(set->header.extents[shard].positions, POSITIONS_PER_SLOT);
}

static place place_of(const ct_set *set, const ct_position *position) {
    const uint64_t hash = ct_mix64(ct_edwards_key(position));
    const unsigned shard = (unsigned)(hash >> 56);
    const uint32_t order = (uint32_t)(hash >> 24);
    return (place){shard, order, (uint32_t)((uint64_t)order * slots_of(set, shard) >> 32)};
}

static ct_status require_slots(const ct_set *set, unsigned shard, ct_error *error) {
    if ((uint64_t)slots_of(set, shard) * SLOT_SIZE <= set->header.extents[shard].size)
        return CT_OK;
    return ct_set_damaged(set, shard, "its size is wrong", error);
}

static ct_status locate(const ct_set *set, unsigned shard, const uint8_t slot[SLOT_SIZE],
                        bucket *found, ct_error *error) {
    const uint64_t size = set->header.extents[shard].size;
    *found = (bucket){ct_load_number(slot, 8), (uint32_t)ct_load_number(slot + 8, 4),
                      (uint32_t)ct_load_number(slot + 12, 4)};
    if (found->offset <= size && found->size <= size - found->offset)
        return CT_OK;
    return ct_set_damaged(set, shard, "a slot points outside it", error);
}

static ct_status verify(const ct_set *set, unsigned shard, uint32_t slot, const bucket *found,
                        const uint8_t *records, ct_error *error) {
    const uint64_t start = ct_mix64(ct_mix64((uint64_t)shard << 32 | slot) + found->offset);
    if (crc32((uint32_t)start | 1, records, found->size) == found->checksum)
        return CT_OK;
    return ct_set_damaged(set, shard, "a checksum is wrong", error);
}

static bool has_more(const ct_bit_reader *records) {
    return records->taken + 8 <= 8 * records->size;
}

static ct_status read_record(const ct_set *set, unsigned shard, ct_bit_reader *records,
                             ct_position *position, uint64_t *paths, ct_set_info *totals,
                             ct_error *error) {
    const bool listed = ct_get_bits(records, 1);
    const size_t start = records->taken;
    const ct_status status = (listed ? ct_list_decode : ct_huffman_decode)(records, position, NULL);
    totals->code_bits += records->taken - start;
    totals->listed += listed;
    *paths = ct_get_gamma(records);
    totals->paths = ct_add_paths(totals->paths, *paths);
    if (status == CT_OK && *paths && !ct_bits_overrun(records))
        return CT_OK;
    return ct_set_damaged(set, shard, "a record is no position", error);
}

static ct_status find_in_bucket(const ct_set *set, place at, const bucket *found,
                                const uint8_t *bytes, const ct_position *wanted, uint64_t *paths,
                                ct_error *error) {
    CT_TRY(verify(set, at.shard, at.slot, found, bytes, error));
    ct_set_info totals = {0};
    for (ct_bit_reader records = {bytes, found->size, 0}; has_more(&records);) {
        ct_position held;
        uint64_t held_paths;
        CT_TRY(read_record(set, at.shard, &records, &held, &held_paths, &totals, error));
        if (ct_position_equal(&held, wanted)) {
            *paths = held_paths;
            break;
        }
    }
    return CT_OK;
}

/* It reads, and does not use the map, so that it also serves the Python package. */
ct_status ct_version_1_find(const ct_set *set, const ct_position *position, uint64_t *paths,
                            ct_error *error) {
    ct_position wanted = *position;
    if (set->header.info.symmetry)
        ct_canonical(&wanted);
    const place at = place_of(set, &wanted);
    if (!slots_of(set, at.shard))
        return CT_OK;

    const uint64_t segment = set->header.extents[at.shard].offset;
    uint8_t slot[SLOT_SIZE];
    bucket found;
    CT_TRY(require_slots(set, at.shard, error));
    CT_TRY(ct_set_read(set, segment + (uint64_t)at.slot * SLOT_SIZE, slot, sizeof slot, error));
    CT_TRY(locate(set, at.shard, slot, &found, error));
    uint8_t *bytes = malloc((size_t)found.size + 1);
    if (!bytes)
        return CT_OUT_OF_MEMORY(error);
    ct_status status = ct_set_read(set, segment + found.offset, bytes, found.size, error);
    if (status == CT_OK)
        status = find_in_bucket(set, at, &found, bytes, &wanted, paths, error);
    free(bytes);
    return status;
}

/* ---- Reading in order ---- */

static void start_shard(ct_version_1_cursor *cursor, unsigned shard) {
    cursor->shard = shard;
    cursor->next_slot = 0;
    cursor->passed = cursor->window_start = cursor->window_end = 0;
    cursor->records = (ct_bit_reader){0};
}

void ct_version_1_free(ct_version_1_cursor *cursor) {
    free(cursor->window);
    cursor->window = NULL;
    cursor->capacity = 0;
}

static ct_status slide_window(ct_version_1_cursor *cursor, const bucket *wanted, ct_error *error) {
    const ct_extent *extent = &cursor->set->header.extents[cursor->shard];
    const size_t size = (size_t)MIN(MAX(wanted->size, WINDOW), extent->size - wanted->offset);
    if (!ct_make_room(&cursor->window, &cursor->capacity, size + 1, 1))
        return CT_OUT_OF_MEMORY(error);
    cursor->window_start = wanted->offset;
    cursor->window_end = wanted->offset + size;
    return ct_set_read(cursor->set, extent->offset + wanted->offset, cursor->window, size, error);
}

static ct_status open_next_bucket(ct_version_1_cursor *cursor, ct_error *error) {
    const ct_set *set = cursor->set;
    const ct_extent *extent = &set->header.extents[cursor->shard];
    const uint32_t slot = cursor->next_slot++;
    const uint64_t at = (uint64_t)slot * SLOT_SIZE;
    cursor->records = (ct_bit_reader){0};
    CT_TRY(require_slots(set, cursor->shard, error));
    if (at % CT_SET_PAGE == 0)
        CT_TRY(ct_set_read(set, extent->offset + at, cursor->table,
                           (size_t)MIN(CT_SET_PAGE, extent->size - at), error));
    bucket found;
    CT_TRY(locate(set, cursor->shard, cursor->table + at % CT_SET_PAGE, &found, error));
    if (!cursor->window_end || found.offset < cursor->window_start ||
        found.offset + found.size > cursor->window_end)
        CT_TRY(slide_window(cursor, &found, error));
    const uint8_t *records = cursor->window + (found.offset - cursor->window_start);
    CT_TRY(verify(set, cursor->shard, slot, &found, records, error));
    cursor->bucket_offset = found.offset;
    cursor->records = (ct_bit_reader){records, found.size, 0};
    return CT_OK;
}

static ct_status next_record(ct_version_1_cursor *cursor, ct_error *error) {
    cursor->passed++;
    return read_record(cursor->set, cursor->shard, &cursor->records, &cursor->position,
                       &cursor->paths, &cursor->totals, error);
}

ct_status ct_version_1_next(ct_version_1_cursor *cursor, ct_error *error) {
    const ct_set *set = cursor->set;
    for (cursor->paths = 0;; start_shard(cursor, cursor->shard + 1)) {
        while (!has_more(&cursor->records) && cursor->next_slot < slots_of(set, cursor->shard))
            CT_TRY(open_next_bucket(cursor, error));
        const bool more = has_more(&cursor->records);
        if (more != (cursor->passed < set->header.extents[cursor->shard].positions))
            return ct_set_damaged(set, cursor->shard, "its count is wrong", error);
        if (more)
            return next_record(cursor, error);
        if (cursor->shard + 1 == CT_SHARDS)
            return CT_OK;
    }
}

ct_status ct_version_1_seek(ct_version_1_cursor *cursor, uint64_t index, ct_error *error) {
    const ct_set_header *header = &cursor->set->header;
    const unsigned shard = ct_header_shard_at(header, index);
    const uint64_t passed =
        MIN(index, header->info.positions) - header->extents[shard].first_position;
    if (shard != cursor->shard || passed < cursor->passed)
        start_shard(cursor, shard);
    while (cursor->passed < passed)
        CT_TRY(ct_version_1_next(cursor, error));
    return CT_OK;
}

/* ---- Checking ---- */

/* A bucket's records are sorted by their orders, and then by their codes as strings of bits. */
typedef struct {
    uint32_t order;
    uint64_t code[CT_HUFFMAN_MAX_WORDS];
} sort_key;

static bool comes_before(const sort_key *a, const sort_key *b) {
    if (a->order != b->order)
        return a->order < b->order;
    for (unsigned i = 0; i < CT_HUFFMAN_MAX_WORDS; i++) {
        const uint64_t differing = a->code[i] ^ b->code[i];
        if (differing)
            return b->code[i] & differing & -differing;
    }
    return false;
}

static ct_status check_bucket(ct_version_1_cursor *cursor, ct_error *error) {
    const ct_set *set = cursor->set;
    sort_key last = {0};
    for (bool first = true; has_more(&cursor->records); first = false) {
        CT_TRY(next_record(cursor, error));
        ct_position canonical = cursor->position;
        if (set->header.info.symmetry)
            ct_canonical(&canonical);
        const place at = place_of(set, &canonical);
        sort_key key = {.order = at.order};
        ct_huffman_words(&canonical, key.code);
        if (!ct_position_equal(&canonical, &cursor->position) || at.shard != cursor->shard ||
            at.slot + 1 != cursor->next_slot || !(first || comes_before(&last, &key)))
            return ct_set_damaged(set, cursor->shard, "a position is out of place", error);
        last = key;
    }
    return CT_OK;
}

/* Checksums cover the slots and the buckets. All that lies between must be zeros. */
static ct_status check_shard(ct_version_1_cursor *cursor, ct_error *error) {
    const ct_set *set = cursor->set;
    const ct_extent *extent = &set->header.extents[cursor->shard];
    uint64_t end = (uint64_t)slots_of(set, cursor->shard) * SLOT_SIZE;
    while (cursor->next_slot < slots_of(set, cursor->shard)) {
        CT_TRY(open_next_bucket(cursor, error));
        if (cursor->bucket_offset != ct_place_after(end, cursor->records.size))
            return ct_set_damaged(set, cursor->shard, "a bucket is out of place", error);
        CT_TRY(ct_set_expect(set, extent->offset + end, NULL, cursor->bucket_offset - end, error));
        CT_TRY(check_bucket(cursor, error));
        end = cursor->bucket_offset + cursor->records.size;
    }
    if (end != extent->size || cursor->passed != extent->positions)
        return ct_set_damaged(set, cursor->shard, "its size is wrong", error);
    return CT_OK;
}

ct_status ct_version_1_check(const ct_set *set, ct_progress progress, ct_error *error) {
    CT_CLEANUP(ct_version_1_free) ct_version_1_cursor cursor = {.set = set};
    uint64_t end = CT_SET_PAGE;
    for (unsigned shard = 0; shard < CT_SHARDS; shard++) {
        const ct_extent *extent = &set->header.extents[shard];
        CT_TRY(ct_set_expect(set, end, NULL, extent->offset - end, error));
        start_shard(&cursor, shard);
        CT_TRY(check_shard(&cursor, error));
        end = extent->offset + extent->size;
        if (progress.report)
            progress.report(progress.context, (shard + 1.0) / CT_SHARDS);
    }
    const ct_set_info *info = &set->header.info, *found = &cursor.totals;
    if (found->paths == info->paths && found->code_bits == info->code_bits &&
        found->listed == info->listed)
        return CT_OK;
    return CT_FAIL(error, CT_BAD_INPUT, "%s: the set is damaged: its header's totals are wrong",
                   set->name);
}
