/* What it costs white when a black move makes a pin, and what it gains when one ends: the moves of
 * the man that shields the king, other than along their common line. */
#ifndef CT_COUNT_KERNEL_PINS_H
#define CT_COUNT_KERNEL_PINS_H

#include "count/kernel/mobility.h"

/* By family: the moves that a slider takes from white by standing on each square. */
typedef bytes pin_costs[2][64];

/* Each of these three gives such a man's moves off the axis, and adds to `used` the squares that
 * the number depends on. */

CT_INLINE bytes pawn_moves_off(const grid *at, int square, int axis, uint64_t *used) {
    const int ahead = square + 8;
    bytes moves = {0};
    if (axis != FILES) {
        moves -= at->empty[ahead];
        *used |= ct_bit(ahead);
    }
    if (axis != FILES && square < 16) {
        moves -= at->empty[ahead] & at->empty[ahead + 8];
        *used |= ct_bit(ahead + 8);
    }
    const uint64_t captures = ct_pawn_attacks(CT_WHITE, ct_bit(square)) & ~line_of(square, axis);
    for (uint64_t victims = captures & at->black.all; victims;)
        moves -= ~not_black(at, ct_pop_square(&victims));
    *used |= captures;
    return (square >= 48 ? 4 * moves : moves) & is_man(at, square, WHITE | PAWN);
}

CT_INLINE bytes knight_moves_off(const grid *at, int square, uint64_t *used) {
    const uint64_t jumps = ct_lines_of[square].knight;
    bytes moves = every_byte(ct_count_squares(jumps));
    for (uint64_t friends = jumps & at->white.all; friends;)
        moves += is_white(at, ct_pop_square(&friends));
    *used |= jumps & at->white.all;
    return moves & is_man(at, square, WHITE | KNIGHT);
}

CT_INLINE bytes slider_moves_off(const grid *at, const mobility *white, int square, int axis,
                                 int family, uint64_t *used) {
    bytes moves = {0};
#pragma GCC unroll 4
    for (int way = 4 * family; way < 4 * family + 4; way++)
        if (way / 2 != axis)
            moves += white->views[square][way];
    *used |=
        ct_piece_attacks(family == DIAGONAL ? CT_BISHOP : CT_ROOK, square, at->always_occupied) &
        ~line_of(square, axis);
    return moves & LENGTH & is_slider(at, square, WHITE, family);
}

CT_INLINE bytes moves_off(const grid *at, const mobility *white, int square, int axis,
                          uint64_t *used) {
    bytes moves = {0};
    if (at->white.pawns >> square & 1)
        moves += pawn_moves_off(at, square, axis, used);
    if (at->white.knights >> square & 1)
        moves += knight_moves_off(at, square, used);
    if (at->white.sliders[DIAGONAL] >> square & 1)
        moves += slider_moves_off(at, white, square, axis, DIAGONAL, used);
    if (at->white.sliders[STRAIGHT] >> square & 1)
        moves += slider_moves_off(at, white, square, axis, STRAIGHT, used);
    return moves;
}

CT_INLINE void price_ray(pin_costs costs, const grid *at, const king_state *king, mobility *white,
                         int way, int end, uint64_t *used) {
    const int family = family_of(way), by = step_of(way);
    bytes cost = {0};
    for (int square = at->king + by; square != end; square += by) {
        const bytes shield = has_bits(king->flags[square], CHECKS << family) & is_white(at, square);
        if (bits_of(shield))
            cost |= shield & moves_off(at, white, square, way / 2, used);
        if (at->always_occupied >> square & 1)
            break;
    }
    for (int square = end; square != at->king; square -= by) {
        const bytes flags = king->flags[square], changes = has_bits(flags, CHANGES);
        costs[family][square] =
            cost & has_bits(flags, PINS << family) & (not_black(at, square) | changes);
        white->weights[square] -= cost & changes & at->empty[square];
    }
}

/* Fills in `costs` where the sliders go, and takes each blocked pin off its square's weight. */
CT_INLINE void price_pins(pin_costs costs, const grid *at, king_state *king, mobility *white,
                          const uint64_t *slides) {
    for (int family = DIAGONAL; family <= STRAIGHT; family++)
        for (uint64_t squares = slides[family]; squares;)
            costs[family][ct_pop_square(&squares)] = every_byte(0);
    uint64_t used = 0;
    for (uint64_t ends = king->pin_ends; ends;) {
        const int end = ct_pop_square(&ends);
        price_ray(costs, at, king, white, way_between(at->king, end), end, &used);
    }
    while (used)
        king->flags[ct_pop_square(&used)] |= ENTANGLED;
}

#endif
