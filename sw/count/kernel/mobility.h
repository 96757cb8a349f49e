/* The moves that white's men, less the king, would have if black passed, and each square's weight:
 * how many of them are lost if a black man lands there, or gained if it leaves. A weight is
 * negative where the man would be one more thing to capture. */
#ifndef CT_COUNT_KERNEL_MOBILITY_H
#define CT_COUNT_KERNEL_MOBILITY_H

#include "count/kernel/king.h"

/* A view from a square in one way: how many moves a white slider would have there, and whether the
 * first man is a white slider that looks back. One pinned off this line attacks, but cannot come.
 */
enum { LENGTH = 63, FREE_SLIDER = 64, PINNED_SLIDER = 128 };

typedef struct {
    bytes views[64][WAYS];
    bytes weights[64];
    wide_counts moves;
    bool blank[2]; /* by family: no view has a slider, and their lengths are out of date */
} mobility;

CT_INLINE bytes slider_comes(bytes view) {
    return above(view, every_byte(LENGTH));
}

/* The moves along an axis that pass the square. Only the bits in LENGTH mean anything. */
CT_INLINE bytes moves_across(const bytes *views, int axis) {
    const bytes up = views[2 * axis], down = views[2 * axis + 1];
    return (slider_comes(up) & down) + (slider_comes(down) & up);
}

/* A view is the next square's own part, plus the view from there if it is empty. */
CT_INLINE void sweep(mobility *self, const grid *at, const bytes *parts, int way) {
    const int by = step_of(way), aside = (by + 9) % 8 - 1, along = (by - aside) / 8;
    bytes ahead[8] = {{0}}, seen[8] = {{0}};
    for (int row = 0; row < 8; row++) {
        const int first = along > 0 ? 56 - 8 * row : 8 * row;
#pragma GCC unroll 8
        for (int column = 0; column < 8; column++) {
            const int file = aside > 0 ? 7 - column : column, square = first + file;
            const bool edge = (unsigned)(file + aside) > 7;
            const bytes view = edge ? every_byte(0) : (along ? ahead : seen)[file + aside];
            self->views[square][way] = view;
            seen[file] = (view & at->empty[square]) + parts[square];
        }
#pragma GCC unroll 8
        for (int file = 0; file < 8; file++)
            ahead[file] = seen[file];
    }
}

/* The positions where a white man on the square may move along the axis. */
CT_INLINE bytes free_on_axis(const grid *at, const king_state *king, int square, int axis) {
    const int barred = line_of(at->king, axis) >> square & 1 ? 0 : PINNED;
    return is_zero(king->flags[square] & (uint8_t)barred);
}

CT_INLINE void find_views(mobility *self, const grid *at, const king_state *king, int family) {
    const uint64_t sliders = at->white.sliders[family];
    if (!sliders && self->blank[family])
        return;
    self->blank[family] = !sliders;
    bytes parts[64];
#pragma GCC unroll 8
    for (int square = 0; square < 64; square++)
        parts[square] = is_white(at, square) + 1;
    for (uint64_t squares = sliders; squares;) {
        const int square = ct_pop_square(&squares);
        parts[square] |= is_slider(at, square, WHITE, family) & FREE_SLIDER;
    }
#pragma GCC unroll 2
    for (int axis = 2 * family; axis < 2 * family + 2; axis++) {
        for (uint64_t squares = sliders & king->threat_lines; squares;) {
            const int square = ct_pop_square(&squares);
            const bytes flag = PINNED_SLIDER - (free_on_axis(at, king, square, axis) & FREE_SLIDER);
            parts[square] =
                (parts[square] & LENGTH) | (is_slider(at, square, WHITE, family) & flag);
        }
        sweep(self, at, parts, 2 * axis);
        sweep(self, at, parts, 2 * axis + 1);
    }
}

/* On a white man's square, each slider that defends it would gain a capture. */
CT_INLINE void weigh_rays(mobility *self, const grid *at, uint64_t squares, int first_axis,
                          int end_axis) {
    while (squares) {
        const int square = ct_pop_square(&squares);
        const bytes *views = self->views[square], white = is_white(at, square);
        bytes across = {0}, defenders = {0};
#pragma GCC unroll 4
        for (int axis = first_axis; axis < end_axis; axis++) {
            across += moves_across(views, axis);
            defenders += slider_comes(views[2 * axis]) + slider_comes(views[2 * axis + 1]);
        }
        self->weights[square] = (white & defenders) | (~white & across & LENGTH);
    }
}

/* A man's own moves are lost if it is captured. */
CT_INLINE void add_man(mobility *self, wide_counts *total, int square, bytes moves) {
    self->weights[square] += moves;
    add_widely(total, moves);
}

CT_INLINE void weigh_sliders(mobility *self, wide_counts *total, const grid *at,
                             const king_state *king, int family) {
    for (uint64_t sliders = at->white.sliders[family]; sliders;) {
        const int square = ct_pop_square(&sliders), axis = 2 * family;
        const bytes *views = &self->views[square][2 * axis];
        bytes one = views[0] + views[1], other = views[2] + views[3];
        if (king->threat_lines >> square & 1) {
            one &= free_on_axis(at, king, square, axis);
            other &= free_on_axis(at, king, square, axis + 1);
        }
        add_man(self, total, square, (one + other) & LENGTH & is_slider(at, square, WHITE, family));
    }
}

CT_INLINE void weigh_knights(mobility *self, wide_counts *total, const grid *at,
                             const king_state *king) {
    for (uint64_t knights = at->white.knights; knights;) {
        const int square = ct_pop_square(&knights);
        const uint64_t jumps = ct_lines_of[square].knight;
        const bytes knight =
            is_man(at, square, WHITE | KNIGHT) & is_zero(king->flags[square] & PINNED);
        bytes moves = knight & (uint8_t)ct_count_squares(jumps);
        for (uint64_t friends = jumps & at->white.all; friends;) {
            const int target = ct_pop_square(&friends);
            const bytes defends = knight & is_white(at, target);
            self->weights[target] += defends;
            moves += defends;
        }
        add_man(self, total, square, moves);
    }
}

CT_INLINE bytes weigh_pawn_capture(mobility *self, const grid *at, int target, bytes worth) {
    self->weights[target] -= worth;
    return worth & ~not_black(at, target);
}

CT_INLINE void weigh_pawns(mobility *self, wide_counts *total, const grid *at,
                           const king_state *king, uint64_t pawns, int worth, bool leaps) {
    while (pawns) {
        const int square = ct_pop_square(&pawns), ahead = square + 8;
        const bytes pawn = is_man(at, square, WHITE | PAWN) & (uint8_t)worth;
        bytes push = pawn, east = pawn, west = pawn;
        if (king->threat_lines >> square & 1) {
            push &= free_on_axis(at, king, square, FILES);
            east &= free_on_axis(at, king, square, RISING);
            west &= free_on_axis(at, king, square, FALLING);
        }
        if (leaps) {
            self->weights[ahead + 8] += push & at->empty[ahead] & ~is_white(at, ahead + 8);
            push += push & at->empty[ahead + 8];
        }
        self->weights[ahead] += push & ~is_white(at, ahead);
        bytes moves = push & at->empty[ahead];
        if (square % 8 != 7)
            moves += weigh_pawn_capture(self, at, ahead + 1, east);
        if (square % 8 != 0)
            moves += weigh_pawn_capture(self, at, ahead - 1, west);
        add_man(self, total, square, moves);
    }
}

/* Only the weights of the `wanted` squares are right. */
static __attribute__((noinline)) void study_mobility(mobility *self, const grid *at,
                                                     const king_state *king, uint64_t wanted) {
    const uint64_t second = CT_RANK_1 << 8, seventh = CT_RANK_8 >> 8, pawns = at->white.pawns;
    find_views(self, at, king, DIAGONAL);
    find_views(self, at, king, STRAIGHT);
    if (self->blank[DIAGONAL])
        weigh_rays(self, at, wanted, FILES, AXES);
    else
        weigh_rays(self, at, wanted, RISING, AXES);
    wide_counts total = {{0}, {0}};
    weigh_sliders(self, &total, at, king, DIAGONAL);
    weigh_sliders(self, &total, at, king, STRAIGHT);
    weigh_knights(self, &total, at, king);
    weigh_pawns(self, &total, at, king, pawns & second, 1, true);
    weigh_pawns(self, &total, at, king, pawns & ~(second | seventh), 1, false);
    weigh_pawns(self, &total, at, king, pawns & seventh, 4, false);
    self->moves = total;
}

#endif
