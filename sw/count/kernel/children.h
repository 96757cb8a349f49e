/* Adds the positions after black's moves to the batch, where each has its own moves counted. */
#ifndef CT_COUNT_KERNEL_CHILDREN_H
#define CT_COUNT_KERNEL_CHILDREN_H

#include "count/kernel/last_ply.h"
#include "count/kernel/moves.h"

/* Makes room for CT_MAX_MOVES positions that have this king, and no rights but these. */
CT_INLINE void prepare_batch(batch *waiting, uint64_t king, uint64_t rights) {
    if (waiting->count >= BATCH_FULL || king != waiting->king)
        count_batch(waiting);
    waiting->king = king;
    waiting->castling |= rights & CT_RANK_1;
}

static inline void add_child(void *context, board child) {
    batch *waiting = context;
    put_in_batch(waiting, waiting->count++, child);
}

static inline void add_king_child(void *waiting, board child, int king) {
    (void)king;
    add_child(waiting, child);
}

/* The batch knows nothing of en passant, so those replies are counted here. */
static void add_special_child(void *context, const ct_position *child) {
    batch *waiting = context;
    if (child->en_passant != CT_NO_SQUARE)
        waiting->nodes +=
            (uint64_t)ct_count_squares(ct_en_passant_capturers(child, child->en_passant));
    add_child(waiting, board_of(child));
}

CT_INLINE receiver into_batch(batch *waiting, const ct_position *parent) {
    prepare_batch(waiting, ct_men(parent, CT_WHITE, CT_KING), parent->castling);
    return (receiver){waiting, add_child, add_king_child, add_special_child};
}

static __attribute__((noinline)) void add_all_children(batch *waiting, const ct_position *parent) {
    play_all_moves(parent, CT_BLACK, into_batch(waiting, parent));
}

#endif
