/* One shard as it lies in the file: its blocks, then their index. */
#ifndef CT_SETS_SEGMENT_H
#define CT_SETS_SEGMENT_H

#include "sets/block.h"

typedef struct ct_segment ct_segment;

/* Hears that a block is complete, and may take the bytes so far with ct_segment_put_blocks(). */
typedef ct_status ct_block_listener(void *context, ct_segment *segment, ct_error *error);

/* A segment in the making. Start with the first four fields, and the rest zeroed. */
struct ct_segment {
    unsigned shard;
    bool counts_only; /* then adding to `totals.positions` does as well as adding entries */
    ct_block_listener *listen;
    void *context;

    ct_set_info totals;   /* whose bytes are those of the complete blocks */
    ct_bit_writer stream; /* the blocks that have not been taken */
    uint64_t taken;
    ct_entry first, last; /* of the open block */
    uint16_t chain_offsets[CT_BLOCK_CHAINS];
    uint8_t *index;
    size_t index_capacity;
};

/* Entries come in the order of ct_entry_precedes(). */
ct_status ct_segment_add(ct_segment *segment, const ct_entry *entry, ct_error *error);

/* An entry with the side and the front of the one before. */
typedef struct {
    const ct_half *back;
    uint64_t paths;
    ct_field change; /* ct_change_field() from the back before */
} ct_follower;

/* The fast way to add them. Not for a segment that only counts. */
ct_status ct_segment_add_followers(ct_segment *segment, const ct_follower *followers, size_t count,
                                   ct_error *error);

/* Completes the last block. */
ct_status ct_segment_finish(ct_segment *segment, ct_error *error);

/* Takes bytes for their place in the file. They come in the file's order. */
typedef ct_status ct_bytes_taker(void *context, uint64_t offset, const uint8_t *bytes, size_t size,
                                 ct_error *error);

/* Hands over the complete blocks, of a segment that starts at `offset`, and forgets them. */
ct_status ct_segment_put_blocks(ct_segment *segment, uint64_t offset, ct_bytes_taker *take,
                                void *context, ct_error *error);

/* Hands over all that is left of a finished segment, which is then of no more use. */
ct_status ct_segment_put_rest(ct_segment *segment, const ct_extent *extent, ct_bytes_taker *take,
                              void *context, ct_error *error);

void ct_segment_free(ct_segment *segment);

#endif
