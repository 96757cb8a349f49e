/* What black's moves can do to white's king in a grid: take squares from it, check it, or make or
 * end a pin. */
#ifndef CT_COUNT_KERNEL_KING_H
#define CT_COUNT_KERNEL_KING_H

#include "count/kernel/grid.h"
#include "count/kernel/lines.h"
#include "count/kernel/zone.h"

/* A square's flags. CHECKS and PINS are shifted left by a family. */
enum {
    CHECKS = 1,     /* a slider checks from here */
    PINS = 4,       /* a slider pins from here */
    PINNED = 16,    /* the white man here */
    CHANGES = 32,   /* a move from or to here ends a pin, or gives the king a man to take */
    ENTANGLED = 64, /* a move that uses this square, and CHANGES or PINS, must be played */
    HARD = 128      /* a move from or to here must be played */
};

typedef struct {
    bytes flags[64];
    bytes sight[2][64]; /* by family: the marks that a slider attacks from each square */
    bytes open;         /* the marks of the moves that only an attack could forbid */
    bytes attacked, attacked_twice;
    uint64_t threat_lines; /* the rays from the king that hold a slider of their family */
    uint64_t pin_ends;     /* on each ray with a possible pin, the farthest square that matters */
    const king_zone *zone;
} king_state;

/* Between the king and a square there is nothing (`clear`), or one white man (`shielded`). */
CT_INLINE void flag_king_ray(king_state *self, const grid *at, int way, uint64_t slides) {
    const int family = family_of(way), by = step_of(way);
    const uint64_t ray = ray_of(at->king, way), sliders = ray & at->black.sliders[family];
    if (!(ray & slides))
        return;
    const int end = farthest(ray & slides, way);
    bytes clear = every_byte(CHECKS << family), shielded = {0}, pins = {0};
    for (int square = at->king; square != end;) {
        square += by;
        self->flags[square] |= clear | shielded;
        pins |= shielded & every_byte(-(int)(slides >> square & 1));
        shielded = (shielded & at->empty[square]) |
                   (~is_zero(clear) & is_white(at, square) & (uint8_t)(PINS << family));
        clear &= at->empty[square];
    }
    self->pin_ends |= (uint64_t)(bits_of(~is_zero(pins)) != 0) << end;
    if (!sliders)
        return;
    self->threat_lines |= ray;
    /* Beyond the square, a slider is the first man (`direct`), or the next after a white one. */
    bytes direct = {0}, indirect = {0};
    for (int square = farthest(sliders, way); square != at->king; square -= by) {
        const bytes slider = is_slider(at, square, 0, family), white = is_white(at, square);
        const bytes empty = at->empty[square], flags = self->flags[square];
        clear = has_bits(flags, CHECKS << family);
        shielded = has_bits(flags, PINS << family);
        const bytes in_pin = (clear & indirect) | (shielded & direct);
        const bytes changes = (in_pin & empty) | (shielded & slider & ~direct);
        const bytes uncovers = (in_pin | (clear & direct)) & ~(empty | white | slider);
        self->flags[square] =
            flags | (changes & CHANGES) | (uncovers & HARD) | (clear & direct & white & PINNED);
        indirect = (indirect & empty) | (direct & white);
        direct = (direct & empty) | slider;
    }
}

CT_INLINE void spread_marks(king_state *self, const grid *at, int way, uint64_t wanted) {
    const king_zone *zone = self->zone;
    const int by = step_of(way);
    const uint64_t block = zone->marked | ct_bit(at->king);
    bytes *sight = self->sight[family_of(way)];
    for (uint64_t starts = block & ~stepped_once(block, way); starts;) {
        int square = ct_pop_square(&starts);
        const uint64_t ends = ray_of(square, way) & wanted;
        if (!ends)
            continue;
        const int end = farthest(ends, way);
        for (bytes marks = every_byte(zone->marks[square]); square != end;) {
            square += by;
            sight[square] |= marks;
            marks = (marks & at->empty[square]) | zone->marks[square];
        }
    }
}

/* The marks that a slider attacks in one way. */
CT_INLINE bytes marks_along(const king_state *self, const grid *at, int source, int way) {
    const uint64_t marked = ray_of(source, way) & self->zone->marked;
    bytes marks = {0};
    if (marked)
        for (int square = farthest(marked, way); square != source; square -= step_of(way))
            marks = (marks & at->empty[square]) | self->zone->marks[square];
    return marks;
}

/* A man that enters or leaves a slider's ray may change what it attacks of the zone. */
CT_INLINE void flag_slider_ray(king_state *self, const grid *at, int source, int way) {
    const uint64_t marked = ray_of(source, way) & self->zone->marked;
    if (!marked)
        return;
    bytes reached = is_slider(at, source, 0, family_of(way));
    const int end = farthest(marked, way), by = step_of(way);
    bytes beyond[8], marks = {0};
    int i = 0;
    for (int square = end; square != source + by; square -= by)
        beyond[i++] = marks = (marks & at->empty[square]) | self->zone->marks[square];
    for (int square = source + by; i--; square += by) {
        const bytes hidden = beyond[i] & reached;
        self->flags[square] |= (~is_zero(hidden & self->open) & HARD) |
                               (~(is_zero(hidden) | at->empty[square]) & ENTANGLED);
        reached &= at->empty[square];
    }
}

CT_INLINE void find_open_moves(king_state *self, const grid *at) {
    const king_zone *zone = self->zone;
    bytes open = {0};
    for (uint64_t steps = ct_lines_of[at->king].king; steps;) {
        const int square = ct_pop_square(&steps);
        const bytes white = is_white(at, square);
        open |= ~white & zone->steps[square];
        self->flags[square] |= white & CHANGES;
    }
    if (at->castling & CT_RANK_1)
        for (int square = 0; square < 8; square++)
            self->flags[square] |= ~is_zero(at->rights[CT_WHITE]) & HARD;
    for (int side = 0; side < 2; side++) {
        const ct_castling_path *path = &zone->paths[side];
        if (!(path->rook & at->castling))
            continue;
        const bytes right = has_bits(at->rights[CT_WHITE], (int)path->rook);
        const bytes pinned = has_bits(self->flags[ct_first_square(path->rook)], PINNED);
        open |= right & ~pinned & all_empty(at, path->must_be_empty) & (uint8_t)castling_mark(side);
    }
    self->open = open;
}

/* What one of black's men attacks of the zone, in the positions where it stands on `square`. */
CT_INLINE bytes marks_from(const king_state *self, int square, int man) {
    const king_zone *zone = self->zone;
    if (man & PAWN)
        return every_byte((man == PAWN     ? zone->from_pawn
                           : man == KNIGHT ? zone->from_knight
                                           : zone->from_king)[square]);
    return (man & BISHOP ? self->sight[DIAGONAL][square] : every_byte(0)) |
           (man & ROOK ? self->sight[STRAIGHT][square] : every_byte(0));
}

CT_INLINE void add_attackers(king_state *self, const grid *at, uint64_t squares, int man) {
    while (squares) {
        const int square = ct_pop_square(&squares);
        const bytes marks = marks_from(self, square, man) & is_man(at, square, man);
        self->attacked_twice |= self->attacked & marks;
        self->attacked |= marks;
    }
}

/* `slides` has, by family, the squares that black's sliders stand on or may reach. */
static __attribute__((noinline)) void study_king(king_state *self, const grid *at,
                                                 const uint64_t *slides) {
    self->threat_lines = self->pin_ends = 0;
    self->attacked = self->attacked_twice = every_byte(0);
#pragma GCC unroll 8
    for (int square = 0; square < 64; square++)
        self->flags[square] = every_byte(0);
#pragma GCC unroll 8
    for (int way = 0; way < WAYS; way++)
        flag_king_ray(self, at, way, slides[family_of(way)]);
    find_open_moves(self, at);
#pragma GCC unroll 2
    for (int family = DIAGONAL; family <= STRAIGHT; family++) {
        for (uint64_t squares = slides[family]; squares;)
            self->sight[family][ct_pop_square(&squares)] = every_byte(0);
#pragma GCC unroll 4
        for (int way = 4 * family; way < 4 * family + 4; way++)
            spread_marks(self, at, way, slides[family]);
        for (uint64_t sliders = at->black.sliders[family]; sliders;) {
            const int source = ct_pop_square(&sliders);
#pragma GCC unroll 4
            for (int way = 4 * family; way < 4 * family + 4; way++)
                flag_slider_ray(self, at, source, way);
        }
    }
    add_attackers(self, at, at->black.pawns & ct_pawn_attacks(CT_WHITE, self->zone->marked), PAWN);
    add_attackers(self, at, at->black.knights, KNIGHT);
    add_attackers(self, at, at->bishops, BISHOP);
    add_attackers(self, at, at->rooks, ROOK);
    add_attackers(self, at, at->queens, QUEEN);
    add_attackers(self, at, at->kings, KING);
}

#endif
