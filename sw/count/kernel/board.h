/* A position as the kernel keeps it. */
#ifndef CT_COUNT_KERNEL_BOARD_H
#define CT_COUNT_KERNEL_BOARD_H

#include "base/inline.h"
#include "chess/position.h"

/* Three planes hold each man's kind, one white's men, and one the rooks that may castle. White's
 * king is in WHITE_MEN alone, so that black's rays pass through it.
 *
 *              pawn  knight  bishop  rook  queen  king
 *   DIAGONAL          x       x             x
 *   STRAIGHT                          x     x      x
 *   STEPPER     x     x                            x                                            */
enum { DIAGONAL, STRAIGHT, STEPPER, WHITE_MEN, RIGHTS, PLANES };

typedef struct {
    uint64_t planes[PLANES];
} board;

/* A man's code has a bit for each plane that holds it. */
enum {
    BISHOP = 1 << DIAGONAL,
    ROOK = 1 << STRAIGHT,
    QUEEN = BISHOP | ROOK,
    PAWN = 1 << STEPPER,
    KNIGHT = PAWN | BISHOP,
    KING = PAWN | ROOK,
    WHITE = 1 << WHITE_MEN
};

CT_INLINE board board_of(const ct_position *position) {
    const uint64_t *kinds = position->kinds, black_king = ct_men(position, CT_BLACK, CT_KING);
    return (board){{[DIAGONAL] = ct_diagonal_movers(position) | kinds[CT_KNIGHT],
                    [STRAIGHT] = ct_straight_movers(position) | black_king,
                    [STEPPER] = kinds[CT_PAWN] | kinds[CT_KNIGHT] | black_king,
                    [WHITE_MEN] = position->colours[CT_WHITE],
                    [RIGHTS] = position->castling}};
}

/* With black to move, and no en passant square. */
CT_INLINE ct_position position_of(board men) {
    const uint64_t diagonal = men.planes[DIAGONAL], straight = men.planes[STRAIGHT];
    const uint64_t stepper = men.planes[STEPPER], white = men.planes[WHITE_MEN];
    const uint64_t any = diagonal | straight | stepper;
    return (ct_position){.kinds = {[CT_PAWN] = stepper & ~(diagonal | straight),
                                   [CT_KNIGHT] = stepper & diagonal,
                                   [CT_BISHOP] = diagonal & ~(straight | stepper),
                                   [CT_ROOK] = straight & ~(diagonal | stepper),
                                   [CT_QUEEN] = diagonal & straight,
                                   [CT_KING] = (stepper & straight) | (white & ~any)},
                         .colours = {white, any & ~white},
                         .castling = men.planes[RIGHTS],
                         .side = CT_BLACK,
                         .en_passant = CT_NO_SQUARE};
}

/* Empties `source`, and puts `arrival` on `target`. */
CT_INLINE board board_after(board men, uint64_t source, uint64_t target, int arrival) {
#pragma GCC unroll 5
    for (int plane = 0; plane < PLANES; plane++)
        men.planes[plane] =
            (men.planes[plane] & ~(source | target)) | (target & -(uint64_t)(arrival >> plane & 1));
    if (arrival == KING || arrival == WHITE)
        men.planes[RIGHTS] &= arrival == KING ? CT_RANK_1 : CT_RANK_8;
    return men;
}

#endif
