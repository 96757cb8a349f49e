/* The chip's order of men and of moves, for the search. */
#ifndef CT_ENGINE_CHIP_ORDER_H
#define CT_ENGINE_CHIP_ORDER_H

#include "base/inline.h"
#include "chess/movegen.h"

/* Those of `men` that are of the most valuable kind among them. None may be a king. */
CT_INLINE uint64_t ct_most_valuable(const ct_position *position, uint64_t men) {
    uint64_t found = men;
#pragma GCC unroll 4
    for (int kind = CT_KNIGHT; kind <= CT_QUEEN; kind++)
        found = men & position->kinds[kind] ? men & position->kinds[kind] : found;
    return found;
}

CT_INLINE uint64_t ct_least_valuable(const ct_position *position, uint64_t men) {
    uint64_t found = men;
#pragma GCC unroll 5
    for (int kind = CT_QUEEN; kind >= CT_PAWN; kind--)
        found = men & position->kinds[kind] ? men & position->kinds[kind] : found;
    return found;
}

/* Puts legal moves in the chip's order. */
static inline void ct_sort_moves(const ct_position *position, ct_move_list *list) {
    uint32_t ranks[CT_MAX_MOVES];
    for (unsigned i = 0; i < list->count; i++) {
        const ct_move move = list->moves[i];
        const uint32_t rank = ct_move_rank(position, move);
        unsigned place = i;
        for (; place && ranks[place - 1] > rank; place--) {
            ranks[place] = ranks[place - 1];
            list->moves[place] = list->moves[place - 1];
        }
        ranks[place] = rank;
        list->moves[place] = move;
    }
}

#endif
