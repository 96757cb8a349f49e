/* A block of records, and its listing in the index. See docs/reference/sets.md. */
#ifndef CT_SETS_BLOCK_H
#define CT_SETS_BLOCK_H

#include "sets/file.h"

enum {
    CT_CHAIN_OFFSET_SIZE = 2,
    CT_MAX_BLOCK_SIZE =
        CT_BLOCK_POSITIONS * CT_MAX_RECORD_SIZE + CT_BLOCK_CHAINS * CT_CHAIN_OFFSET_SIZE
};

/* Where a listing's fields lie. */
enum { CT_AT_BACK = 24, CT_AT_PLACE = 48, CT_AT_BLOCK_CHECKSUM = 56, CT_AT_LISTING_CHECKSUM = 60 };

typedef struct {
    unsigned shard;
    uint64_t number; /* in its shard */
    uint64_t offset; /* from the shard's first block */
    size_t size;
    unsigned positions;
    ct_entry first; /* with one path */
    const uint8_t *bytes;
} ct_block;

CT_INLINE ct_entry ct_listed_entry(const uint8_t listing[CT_LISTING_SIZE]) {
    ct_entry entry = {.paths = 1, .side = listing[CT_AT_PLACE] & 1};
#pragma GCC unroll 3
    for (int plane = 0; plane < CT_PLANES; plane++) {
        entry.front.planes[plane] = ct_load_number(listing + 8 * plane, 8);
        entry.back.planes[plane] = ct_load_number(listing + CT_AT_BACK + 8 * plane, 8);
    }
    return entry;
}

void ct_block_list(const ct_block *block, uint8_t listing[CT_LISTING_SIZE]);

/* These two take the block's listing, which the next block's follows if the shard has one.
 * The first fills in all but `bytes`, and sees that they lie within the shard. */
ct_status ct_block_locate(const ct_set *set, unsigned shard, uint64_t number,
                          const uint8_t *listings, ct_block *block, ct_error *error);
ct_status ct_block_verify(const ct_set *set, const ct_block *block, const uint8_t *listings,
                          ct_error *error);

CT_INLINE unsigned ct_block_chains(const ct_block *block) {
    return (unsigned)ct_parts_for(block->positions, CT_CHAIN_POSITIONS);
}

/* Stands at a chain's first record, which is set against the block's first entry. */
CT_INLINE ct_bit_reader ct_block_chain(const ct_block *block, unsigned chain) {
    const size_t at = block->size - (ct_block_chains(block) - chain) * CT_CHAIN_OFFSET_SIZE;
    return (ct_bit_reader){block->bytes, block->size,
                           8 * (size_t)ct_load_number(block->bytes + at, CT_CHAIN_OFFSET_SIZE)};
}

#endif
