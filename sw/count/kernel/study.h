/* All that is worked out about a group before black's moves are tried. */
#ifndef CT_COUNT_KERNEL_STUDY_H
#define CT_COUNT_KERNEL_STUDY_H

#include "count/kernel/batch.h"
#include "count/kernel/pins.h"

typedef struct {
    const group *members;
    batch *waiting;
    grid at;
    king_state king;
    mobility white;
    pin_costs pins;
    uint64_t targets[3][64]; /* where a black bishop, rook or queen may reach in some position */
    bytes calm;              /* the positions in use where black is not in check */
    bytes barred[64];        /* a bit for each axis that a pin denies to a black man */
    uint64_t pinned;         /* the squares where `barred` is filled in */
} study;

/* The positions where no pin denies any of these axes to the black man on the square. */
CT_INLINE bytes unbarred(const study *self, int square, int axes) {
    if (!(self->pinned >> square & 1))
        return every_byte(255);
    return is_zero(self->barred[square] & (uint8_t)axes);
}

/* By any white man but the king. */
CT_INLINE bytes is_attacked(const study *self, int square) {
    const grid *at = &self->at;
    bytes views = {0};
#pragma GCC unroll 8
    for (int way = 0; way < WAYS; way++)
        views |= self->white.views[square][way];
    bytes attacked = ~is_zero(views & (FREE_SLIDER | PINNED_SLIDER));
    for (uint64_t knights = ct_lines_of[square].knight & at->white.knights; knights;)
        attacked |= is_man(at, ct_pop_square(&knights), WHITE | KNIGHT);
    for (uint64_t pawns = ct_pawn_attacks(CT_BLACK, ct_bit(square)) & at->white.pawns; pawns;)
        attacked |= is_man(at, ct_pop_square(&pawns), WHITE | PAWN);
    return attacked;
}

CT_INLINE void find_black_pins(study *self, int king, bytes here, int way) {
    const grid *at = &self->at;
    const uint64_t ray = ray_of(king, way), sliders = ray & at->white.sliders[family_of(way)];
    if (!sliders)
        return;
    const int end = farthest(sliders, way);
    for (int square = king + step_of(way); square != end; square += step_of(way)) {
        if (at->black.all >> square & 1) {
            const bytes view = self->white.views[square][way];
            const bytes pinned = here & ~is_zero(view & (FREE_SLIDER | PINNED_SLIDER));
            const bytes before = self->pinned >> square & 1 ? self->barred[square] : every_byte(0);
            self->barred[square] = before | (pinned & (uint8_t)(EVERY_AXIS ^ 1 << way / 2));
            self->pinned |= ct_bit(square);
        }
        if (at->always_occupied >> square & 1)
            return;
        here &= at->empty[square];
    }
}

CT_INLINE void study_black_kings(study *self) {
    const grid *at = &self->at;
    self->calm = at->in_use;
    self->pinned = 0;
    for (uint64_t kings = at->kings; kings;) {
        const int king = ct_pop_square(&kings);
        const bytes here = is_man(at, king, KING);
        self->calm &= ~(here & is_attacked(self, king));
#pragma GCC unroll 8
        for (int way = 0; way < WAYS; way++)
            find_black_pins(self, king, here, way);
    }
}

/* Returns the squares that these sliders stand on or may reach. */
CT_INLINE uint64_t find_slides(study *self, uint64_t sources, int kind) {
    const grid *at = &self->at;
    uint64_t all = sources;
    while (sources) {
        const int source = ct_pop_square(&sources);
        const uint64_t targets =
            ct_piece_attacks(kind, source, at->always_occupied) & ~at->always_black;
        self->targets[kind - CT_BISHOP][source] = targets;
        all |= targets;
    }
    return all;
}

CT_INLINE uint64_t find_step_targets(const grid *at) {
    const uint64_t pushes = at->black.pawns >> 8 & ~at->always_occupied;
    uint64_t all = pushes | (pushes & CT_RANK_8 >> 16) >> 8 |
                   (ct_pawn_attacks(CT_BLACK, at->black.pawns) & at->white.all);
    for (uint64_t knights = at->black.knights; knights;)
        all |= ct_lines_of[ct_pop_square(&knights)].knight;
    for (uint64_t kings = at->kings; kings;)
        all |= ct_lines_of[ct_pop_square(&kings)].king;
    return all;
}

/* `zone` is kept from group to group, and is mapped again only if it does not fit. */
static __attribute__((noinline)) void study_group(study *self, group *members, king_zone *zone) {
    const grid *at = &self->at;
    self->members = members;
    fill_grid(&self->at, members);
    if (zone->king != at->king || at->castling & CT_RANK_1 & ~zone->rooks)
        map_zone(zone, at->king, at->castling & CT_RANK_1);
    self->king.zone = zone;
    const uint64_t by_queens = find_slides(self, at->queens, CT_QUEEN);
    const uint64_t slides[2] = {by_queens | find_slides(self, at->bishops, CT_BISHOP),
                                by_queens | find_slides(self, at->rooks, CT_ROOK)};
    study_king(&self->king, at, slides);
    study_mobility(&self->white, at, &self->king,
                   at->black.all | slides[DIAGONAL] | slides[STRAIGHT] | find_step_targets(at));
    price_pins(self->pins, at, &self->king, &self->white, slides);
    study_black_kings(self);
}

#endif
