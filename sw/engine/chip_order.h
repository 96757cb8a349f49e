/* The chip's order of men, for the search. */
#ifndef CT_ENGINE_CHIP_ORDER_H
#define CT_ENGINE_CHIP_ORDER_H

#include "base/inline.h"
#include "chiptest/chess.h"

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

#endif
