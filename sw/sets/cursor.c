#include "sets/cursor.h"

#include "base/array.h"
#include "base/error.h"

#include <stdlib.h>
#include <sys/param.h>

void ct_cursor_start(ct_cursor *cursor, const ct_set *set, uint64_t first, uint64_t end) {
    cursor->set = set;
    cursor->next = first;
    cursor->end = MIN(end, set->header.info.positions);
    cursor->follows = false;
}

void ct_cursor_start_shard(ct_cursor *cursor, const ct_set *set, unsigned shard) {
    const ct_extent *extent = &set->header.extents[shard];
    ct_cursor_start(cursor, set, extent->first_position,
                    extent->first_position + extent->positions);
}

void ct_cursor_free(ct_cursor *cursor) {
    free(cursor->bytes);
    *cursor = (ct_cursor){0};
}

double ct_cursor_memory(const ct_set *set) {
    const ct_set_header *header = &set->header;
    return sizeof(ct_cursor) + 2 * (double)header->info.bytes / ((double)header->blocks + 1);
}

static ct_status read_listings(ct_cursor *cursor, const ct_extent *extent, uint64_t number,
                               ct_error *error) {
    const uint64_t left = ct_level_listings(extent->positions, 0) - number;
    cursor->listed_first = cursor->listed_end = extent->first_block + number;
    CT_TRY(ct_set_read(cursor->set, extent->levels[0] + number * CT_LISTING_SIZE, cursor->listings,
                       (size_t)MIN(left * CT_LISTING_SIZE, sizeof cursor->listings), error));
    cursor->listed_end += MIN(left, CT_CURSOR_LISTINGS);
    return CT_OK;
}

static ct_status read_block(ct_cursor *cursor, ct_error *error) {
    const ct_set *set = cursor->set;
    const unsigned shard = ct_header_shard_at(&set->header, cursor->next);
    const ct_extent *extent = &set->header.extents[shard];
    const uint64_t number = (cursor->next - extent->first_position) / CT_BLOCK_POSITIONS;
    const uint64_t in_set = extent->first_block + number;
    cursor->follows &= number > 0;
    cursor->block.positions = 0;
    if (in_set < cursor->listed_first || in_set >= cursor->listed_end)
        CT_TRY(read_listings(cursor, extent, number, error));
    const uint8_t *listings = cursor->listings + (in_set - cursor->listed_first) * CT_LISTING_SIZE;

    ct_block block;
    CT_TRY(ct_block_locate(set, shard, number, listings, &block, error));
    if (!ct_make_room(&cursor->bytes, &cursor->capacity, block.size, 1))
        return CT_OUT_OF_MEMORY(error);
    block.bytes = cursor->bytes;
    CT_TRY(ct_set_read(set, extent->offset + block.offset, cursor->bytes, block.size, error));
    CT_TRY(ct_block_verify(set, &block, listings, error));
    cursor->block = block;
    cursor->block_start = extent->first_position + number * CT_BLOCK_POSITIONS;
    return CT_OK;
}

ct_status ct_cursor_next(ct_cursor *cursor, ct_error *error) {
    if (cursor->next >= cursor->end) {
        cursor->entry.paths = 0;
        return CT_OK;
    }
    if (cursor->next - cursor->block_start >= cursor->block.positions)
        CT_TRY(read_block(cursor, error));
    const unsigned at = (unsigned)(cursor->next - cursor->block_start);
    unsigned records = 1;
    ct_entry entry = cursor->entry;
    if (at % CT_CHAIN_POSITIONS == 0 || !cursor->follows) {
        cursor->records = ct_block_chain(&cursor->block, at / CT_CHAIN_POSITIONS);
        entry = cursor->block.first;
        records += at % CT_CHAIN_POSITIONS;
    }
    while (records--)
        ct_get_record(&cursor->records, &entry);

    const unsigned shard = cursor->block.shard;
    const bool in_order = !cursor->follows || ct_entry_precedes(&cursor->entry, &entry);
    cursor->follows = false;
    if (!entry.paths || ct_bits_overrun(&cursor->records))
        return ct_set_damaged(cursor->set, shard, "a record is cut short", error);
    if (ct_shard_of(&entry) != shard || !in_order)
        return ct_set_damaged(cursor->set, shard, "a position is out of place", error);
    cursor->entry = entry;
    cursor->follows = true;
    cursor->next++;
    return CT_OK;
}

ct_status ct_cursor_position(const ct_cursor *cursor, ct_position *position, ct_error *error) {
    const ct_position found = ct_entry_position(&cursor->entry);
    if (ct_position_validate(&found, NULL) != CT_OK)
        return ct_set_damaged(cursor->set, cursor->block.shard, "a record is no position", error);
    *position = found;
    return CT_OK;
}
