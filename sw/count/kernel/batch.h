/* Positions that wait for their moves to be counted. In all of them white is to move, with its
 * king on one square, so whatever depends on that square is worked out once. */
#ifndef CT_COUNT_KERNEL_BATCH_H
#define CT_COUNT_KERNEL_BATCH_H

#include "count/kernel/board.h"
#include "count/kernel/lanes.h"

/* A batch is counted once it has BATCH_FULL positions, which keeps it in the first-level cache. */
enum { BATCH_FULL = 64, BATCH_ROOM = BATCH_FULL + CT_MAX_MOVES + LANES };

typedef struct {
    _Alignas(lanes) uint64_t planes[PLANES][BATCH_ROOM];
    size_t count;
    uint64_t king;     /* white's */
    uint64_t castling; /* white's rooks that may castle in some position */
    uint64_t nodes;    /* the moves that have been counted so far */
} batch;

CT_INLINE void put_in_batch(batch *waiting, size_t index, board men) {
#pragma GCC unroll 5
    for (int plane = 0; plane < PLANES; plane++)
        waiting->planes[plane][index] = men.planes[plane];
}

#endif
