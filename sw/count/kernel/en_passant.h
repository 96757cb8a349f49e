/* White's en passant replies in a group, which neither the weights nor the batch know of. */
#ifndef CT_COUNT_KERNEL_EN_PASSANT_H
#define CT_COUNT_KERNEL_EN_PASSANT_H

#include "count/kernel/study.h"

/* Where white's king would be in check, were `emptied` empty and `filled` taken by a white man. */
static __attribute__((noinline)) uint64_t find_exposures(const study *self, uint64_t emptied,
                                                         int filled) {
    const grid *at = &self->at;
    bytes exposed = {0};
    for (uint64_t squares = emptied & self->king.threat_lines; squares;) {
        const int way = way_between(at->king, ct_pop_square(&squares)), family = family_of(way);
        const int end = farthest(ray_of(at->king, way) & at->black.sliders[family], way);
        bytes clear = every_byte(255);
        for (int square = at->king; square != end && (square += step_of(way)) != filled;) {
            exposed |= clear & is_slider(at, square, 0, family);
            clear &= emptied >> square & 1 ? clear : at->empty[square];
        }
    }
    return bits_of(exposed);
}

/* `legal` has the positions where a pawn can make a double step to `target`. */
CT_INLINE uint64_t count_en_passant(const study *self, int target, bytes legal) {
    const grid *at = &self->at;
    uint64_t captures = 0;
    for (uint64_t pawns = ct_pawn_attacks(CT_BLACK, ct_bit(target + 8)) & at->white.pawns; pawns;) {
        const int pawn = ct_pop_square(&pawns);
        const uint64_t emptied = ct_bit(pawn) | ct_bit(target + 16);
        uint64_t where = bits_of(legal & is_man(at, pawn, WHITE | PAWN));
        if (emptied & self->king.threat_lines)
            where &= ~find_exposures(self, emptied, target + 8);
        captures += (uint64_t)ct_count_squares(where);
    }
    return captures;
}

#endif
