#include "sets/block.h"

#include <sys/param.h>
#include <zlib.h>

_Static_assert(CT_MAX_BLOCK_SIZE < 1 << 8 * CT_CHAIN_OFFSET_SIZE, "any chain's offset fits");

/* It covers the block's number too, so sound bytes in the wrong place fail it. The low bit is set
 * so that zeros are never sound. */
static uint32_t listing_checksum(unsigned shard, uint64_t number, const uint8_t *listing) {
    return (uint32_t)crc32((uint32_t)ct_mix64(number * CT_SHARDS + shard) | 1, listing,
                           CT_AT_LISTING_CHECKSUM);
}

static uint32_t block_checksum(const ct_block *block) {
    return (uint32_t)crc32(0, block->bytes, (unsigned)block->size);
}

void ct_block_list(const ct_block *block, uint8_t listing[CT_LISTING_SIZE]) {
    for (int plane = 0; plane < CT_PLANES; plane++) {
        ct_store_number(listing + 8 * plane, block->first.front.planes[plane], 8);
        ct_store_number(listing + CT_AT_BACK + 8 * plane, block->first.back.planes[plane], 8);
    }
    ct_store_number(listing + CT_AT_PLACE, block->offset << 1 | block->first.side, 8);
    ct_store_number(listing + CT_AT_BLOCK_CHECKSUM, block_checksum(block), 4);
    ct_store_number(listing + CT_AT_LISTING_CHECKSUM,
                    listing_checksum(block->shard, block->number, listing), 4);
}

static bool has_next(const ct_set *set, unsigned shard, uint64_t number) {
    return (number + 1) * CT_BLOCK_POSITIONS < set->header.extents[shard].positions;
}

static uint64_t listed_offset(const uint8_t *listing) {
    return ct_load_number(listing + CT_AT_PLACE, 8) >> 1;
}

ct_status ct_block_locate(const ct_set *set, unsigned shard, uint64_t number,
                          const uint8_t *listings, ct_block *block, ct_error *error) {
    const ct_extent *extent = &set->header.extents[shard];
    const uint64_t start = listed_offset(listings);
    const uint64_t end =
        has_next(set, shard, number) ? listed_offset(listings + CT_LISTING_SIZE) : extent->size;
    const uint64_t positions = extent->positions - number * CT_BLOCK_POSITIONS;
    *block = (ct_block){.shard = shard,
                        .number = number,
                        .offset = start,
                        .size = (size_t)(end - start),
                        .positions = (unsigned)MIN(positions, CT_BLOCK_POSITIONS),
                        .first = ct_listed_entry(listings)};
    if (start < end && end <= extent->size && end - start <= CT_MAX_BLOCK_SIZE &&
        block->size > ct_block_chains(block) * CT_CHAIN_OFFSET_SIZE)
        return CT_OK;
    return ct_set_damaged(set, shard, "a block lies outside it", error);
}

static bool is_sound(unsigned shard, uint64_t number, const uint8_t *listing) {
    return ct_load_number(listing + CT_AT_LISTING_CHECKSUM, 4) ==
           listing_checksum(shard, number, listing);
}

ct_status ct_block_verify(const ct_set *set, const ct_block *block, const uint8_t *listings,
                          ct_error *error) {
    if (is_sound(block->shard, block->number, listings) &&
        (!has_next(set, block->shard, block->number) ||
         is_sound(block->shard, block->number + 1, listings + CT_LISTING_SIZE)) &&
        ct_load_number(listings + CT_AT_BLOCK_CHECKSUM, 4) == block_checksum(block))
        return CT_OK;
    return ct_set_damaged(set, block->shard, "a checksum is wrong", error);
}
