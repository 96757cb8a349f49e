/* Reads the entries of a set of today's version, in their order. It reads a block at a time and not
 * through the map, so a sweep leaves nothing resident. */
#ifndef CT_SETS_CURSOR_H
#define CT_SETS_CURSOR_H

#include "sets/block.h"

enum { CT_CURSOR_LISTINGS = 16 };

/* Start zeroed. */
typedef struct {
    ct_entry entry; /* no paths at the end */

    const ct_set *set;
    uint64_t next, end; /* indices */
    bool follows;       /* `entry` is the one before `next`, in the same shard */
    ct_block block;
    uint64_t block_start; /* the index of its first position */
    ct_bit_reader records;
    uint8_t *bytes;
    size_t capacity;
    uint64_t listed_first, listed_end; /* blocks, counted through the whole set */
    uint8_t listings[(CT_CURSOR_LISTINGS + 1) * CT_LISTING_SIZE];
} ct_cursor;

/* Stands before the position of index `first`. A cursor serves one set until it is freed. */
void ct_cursor_start(ct_cursor *cursor, const ct_set *set, uint64_t first, uint64_t end);
void ct_cursor_start_shard(ct_cursor *cursor, const ct_set *set, unsigned shard);

/* Checks the checksums and the order, but not that the entry is a position's. */
ct_status ct_cursor_next(ct_cursor *cursor, ct_error *error);

/* The entry's position, which is checked. */
ct_status ct_cursor_position(const ct_cursor *cursor, ct_position *position, ct_error *error);

/* Leaves it zeroed. */
void ct_cursor_free(ct_cursor *cursor);

/* About how much memory one takes. */
double ct_cursor_memory(const ct_set *set);

#endif
