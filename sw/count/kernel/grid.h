/* A group of positions with black to move, turned on its side: a vector for each square, with a
 * byte for each position. Work on a square is then done for the whole group at once, and since
 * the positions are close relatives, few squares need any. */
#ifndef CT_COUNT_KERNEL_GRID_H
#define CT_COUNT_KERNEL_GRID_H

#include "count/kernel/board.h"
#include "count/kernel/lanes.h"

/* All its positions have white's king on one square. */
typedef struct {
    _Alignas(lanes) uint64_t planes[PLANES][WIDTH];
    size_t count;
    int king;
} group;

CT_INLINE board member_of(const group *members, size_t index) {
    board men;
#pragma GCC unroll 5
    for (int plane = 0; plane < PLANES; plane++)
        men.planes[plane] = members->planes[plane][index];
    return men;
}

/* The member that a byte stands for: the order in which split_ranks() leaves them. */
CT_INLINE size_t member_in_byte(int byte) {
    return (size_t)(byte >> 1 & 7) * LANES + (size_t)(byte >> 4) * 2 + (byte & 1);
}

/* The squares where any position of the group has such a man. */
typedef struct {
    uint64_t all, pawns, knights;
    uint64_t sliders[2]; /* by DIAGONAL and STRAIGHT */
} army;

typedef struct {
    bytes men[64]; /* codes */
    bytes empty[64];
    bytes rights[2]; /* by colour: a bit for each file */
    bytes in_use;    /* the bytes that have a member */
    army white, black;
    uint64_t bishops, rooks, queens, kings; /* black's */
    uint64_t always_occupied, always_black, castling;
    int king; /* white's */
} grid;

CT_INLINE bytes is_man(const grid *at, int square, int code) {
    return same(at->men[square], every_byte(code));
}

CT_INLINE bytes is_white(const grid *at, int square) {
    return above(at->men[square], every_byte(WHITE - 1));
}

CT_INLINE bytes not_black(const grid *at, int square) {
    return at->empty[square] | is_white(at, square);
}

/* A queen, or the bishop or rook of `family`. `colour` is WHITE or 0. */
CT_INLINE bytes is_slider(const grid *at, int square, int colour, int family) {
    const int kind = 1 << family;
    return same(at->men[square] & (uint8_t)(WHITE | PAWN | kind), every_byte(colour | kind));
}

CT_INLINE bytes has_bits(bytes sets, int bits) {
    return same(sets & (uint8_t)bits, every_byte(bits));
}

CT_INLINE bytes all_empty(const grid *at, uint64_t squares) {
    bytes empty = every_byte(255);
    while (squares)
        empty &= at->empty[ct_pop_square(&squares)];
    return empty;
}

/* Gives a vector for each rank of a plane. */
CT_INLINE void split_ranks(const uint64_t *plane, bytes *ranks) {
    bytes rows[8], zipped[8];
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        rows[i] = (bytes)load_lanes(&plane[i * LANES]);
#pragma GCC unroll 4
    for (int round = 0; round < 4; round++) {
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            zipped[2 * i] = zip_low(rows[i], rows[i + 4]);
            zipped[2 * i + 1] = zip_high(rows[i], rows[i + 4]);
        }
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            rows[i] = zipped[i];
    }
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        ranks[__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 7 - i : i] = rows[i];
}

/* Exchanges the bits of `high` under `mask` with those of `low` that stand `by` above them. */
CT_INLINE void exchange_bits(lanes *low, lanes *high, int by, uint64_t mask) {
    const lanes different = (*low >> by ^ *high) & mask;
    *high ^= different;
    *low ^= different << by;
}

CT_INLINE void fill_squares(grid *at, const group *members) {
    bytes ranks[RIGHTS][8];
    for (int plane = 0; plane < RIGHTS; plane++)
        split_ranks(members->planes[plane], ranks[plane]);
    for (int rank = 0; rank < 8; rank++) {
        lanes codes[4] = {(lanes)ranks[0][rank], (lanes)ranks[1][rank], (lanes)ranks[2][rank],
                          (lanes)ranks[3][rank]};
        exchange_bits(&codes[0], &codes[1], 1, EVERY_BYTE(0x55));
        exchange_bits(&codes[2], &codes[3], 1, EVERY_BYTE(0x55));
        exchange_bits(&codes[0], &codes[2], 2, EVERY_BYTE(0x33));
        exchange_bits(&codes[1], &codes[3], 2, EVERY_BYTE(0x33));
#pragma GCC unroll 8
        for (int file = 0; file < 8; file++) {
            const bytes man = (bytes)(codes[file & 3] >> (file & 4)) & 15;
            at->men[8 * rank + file] = man;
            at->empty[8 * rank + file] = is_zero(man);
        }
    }
    if (at->castling) {
        split_ranks(members->planes[RIGHTS], ranks[0]);
        at->rights[CT_WHITE] = ranks[0][0];
        at->rights[CT_BLACK] = ranks[0][7];
    }
}

CT_INLINE void survey_white(grid *at, const group *members) {
    lanes all = {0}, pawns = {0}, knights = {0}, diagonals = {0}, straights = {0}, rights = {0};
    for (int i = 0; i < WIDTH; i += LANES) {
        const lanes white = load_lanes(&members->planes[WHITE_MEN][i]);
        const lanes diagonal = load_lanes(&members->planes[DIAGONAL][i]);
        const lanes stepper = load_lanes(&members->planes[STEPPER][i]) & white;
        all |= white;
        pawns |= stepper & ~diagonal;
        knights |= stepper & diagonal;
        diagonals |= (white ^ stepper) & diagonal;
        straights |= white & load_lanes(&members->planes[STRAIGHT][i]);
        rights |= load_lanes(&members->planes[RIGHTS][i]);
    }
    at->white = (army){in_any_lane(all),
                       in_any_lane(pawns),
                       in_any_lane(knights),
                       {in_any_lane(diagonals), in_any_lane(straights)}};
    at->castling = in_any_lane(rights);
}

CT_INLINE void survey_black(grid *at, const group *members) {
    lanes pawns = {0}, knights = {0}, bishops = {0}, rooks = {0}, queens = {0}, kings = {0};
    lanes always_occupied = ~pawns, always_black = ~pawns;
    for (int i = 0; i < WIDTH; i += LANES) {
        const lanes white = load_lanes(&members->planes[WHITE_MEN][i]);
        const lanes diagonal = load_lanes(&members->planes[DIAGONAL][i]) & ~white;
        const lanes straight = load_lanes(&members->planes[STRAIGHT][i]) & ~white;
        const lanes stepper = load_lanes(&members->planes[STEPPER][i]) & ~white;
        pawns |= stepper & ~(diagonal | straight);
        knights |= stepper & diagonal;
        bishops |= diagonal & ~(straight | stepper);
        rooks |= straight & ~(diagonal | stepper);
        queens |= diagonal & straight;
        kings |= stepper & straight;
        always_black &= diagonal | straight | stepper;
        always_occupied &= diagonal | straight | stepper | white;
    }
    at->bishops = in_any_lane(bishops);
    at->rooks = in_any_lane(rooks);
    at->queens = in_any_lane(queens);
    at->kings = in_any_lane(kings);
    at->black = (army){.pawns = in_any_lane(pawns),
                       .knights = in_any_lane(knights),
                       .sliders = {at->bishops | at->queens, at->rooks | at->queens}};
    at->black.all =
        at->black.pawns | at->black.knights | at->bishops | at->rooks | at->queens | at->kings;
    at->always_black = ~in_any_lane(~always_black);
    at->always_occupied = ~in_any_lane(~always_occupied);
}

/* Spare bytes get copies of the first member, which add no square to the survey. */
static __attribute__((noinline)) void fill_grid(grid *at, group *members) {
    at->in_use = every_byte(255);
    if (members->count < WIDTH) {
        for (int plane = 0; plane < PLANES; plane++)
            for (size_t i = members->count; i < WIDTH; i++)
                members->planes[plane][i] = members->planes[plane][0];
        bytes indices;
#pragma GCC unroll 64
        for (int byte = 0; byte < WIDTH; byte++)
            indices[byte] = (uint8_t)member_in_byte(byte);
        at->in_use = above(every_byte((int)members->count), indices);
    }
    at->king = members->king;
    survey_white(at, members);
    survey_black(at, members);
    fill_squares(at, members);
}

#endif
