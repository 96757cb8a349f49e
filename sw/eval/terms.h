/* The counted terms of docs/evaluation.md. Inline, so that the search compiles them for its own
 * instruction set. */
#ifndef CT_EVAL_TERMS_H
#define CT_EVAL_TERMS_H

#include "chess/position.h"
#include "chiptest/evaluation.h"

#define CT_INLINE static inline __attribute__((always_inline))
#define CT_DARK_SQUARES UINT64_C(0xaa55aa55aa55aa55)

enum {
    CT_DOUBLED,
    CT_ISOLATED,
    CT_CONNECTED,
    CT_PASSED,
    CT_PASSED_FIFTH,
    CT_PASSED_SIXTH,
    CT_KNIGHT_MOBILITY,
    CT_DIAGONAL_MOBILITY,
    CT_STRAIGHT_MOBILITY,
    CT_CONTROL,
    CT_PINS,
    CT_THREATS,
    CT_KING_PRESSURE,
    CT_SHELTER,
    CT_OPEN_FILES,
    CT_BISHOP_PAIR
};

extern const char *const ct_term_names[CT_TERMS];

/* One side's planes. */
typedef struct {
    uint64_t pawns, pawn_attacks, knight_attacks, diagonal_attacks, straight_attacks, attacks;
    uint64_t ahead, files, zone;
} ct_planes;

CT_INLINE uint64_t ct_beside(uint64_t squares) {
    return (squares & ~CT_FILE_A) >> 1 | (squares & ~CT_FILE_H) << 1;
}

CT_INLINE uint64_t ct_ahead(int colour, uint64_t squares) {
    squares = ct_forward(colour, squares);
    squares |= colour == CT_WHITE ? squares << 8 : squares >> 8;
    squares |= colour == CT_WHITE ? squares << 16 : squares >> 16;
    return squares | (colour == CT_WHITE ? squares << 32 : squares >> 32);
}

/* Ranks `first` to `last`, numbered 1 to 8 from the colour's own side. */
CT_INLINE uint64_t ct_ranks(int colour, int first, int last) {
    const uint64_t ranks = ct_span(8 * first - 8, 8 * last - 1);
    return colour == CT_WHITE ? ranks : __builtin_bswap64(ranks);
}

CT_INLINE uint64_t ct_knight_attacks(uint64_t knights) {
    const uint64_t near = ct_beside(knights);
    const uint64_t far =
        (knights & ~(CT_FILE_A * 3)) >> 2 | (knights & ~(CT_FILE_H | CT_FILE_H >> 1)) << 2;
    return near << 16 | near >> 16 | far << 8 | far >> 8;
}

/* Kogge-Stone fills, with one of the four lines in each lane. */
CT_INLINE void ct_fill_slider_attacks(const ct_position *position, int colour, ct_planes *planes) {
    typedef uint64_t lanes __attribute__((vector_size(32)));
    const uint64_t straight = ct_straight_movers(position) & position->colours[colour];
    const uint64_t diagonal = ct_diagonal_movers(position) & position->colours[colour];
    const lanes step = {8, 9, 1, 7};
    const lanes up_to = {~UINT64_C(0), ~CT_FILE_A, ~CT_FILE_A, ~CT_FILE_H};
    const lanes down_to = {~UINT64_C(0), ~CT_FILE_H, ~CT_FILE_H, ~CT_FILE_A};
    lanes up = {straight, diagonal, straight, diagonal}, down = up;
    lanes open_up = up_to & ~ct_occupied(position), open_down = down_to & ~ct_occupied(position);
#pragma GCC unroll 3
    for (int stage = 0; stage < 3; stage++) {
        const lanes stride = step << stage;
        up |= open_up & up << stride;
        down |= open_down & down >> stride;
        open_up &= open_up << stride;
        open_down &= open_down >> stride;
    }
    const lanes reached = (up << step & up_to) | (down >> step & down_to);
    planes->straight_attacks = reached[0] | reached[2];
    planes->diagonal_attacks = reached[1] | reached[3];
}

CT_INLINE ct_planes ct_planes_of(const ct_position *position, int colour) {
    const int king = ct_king_square(position, colour);
    const uint64_t block = ct_lines_of[king].king | ct_bit(king);
    ct_planes planes;
    ct_fill_slider_attacks(position, colour, &planes);
    planes.pawns = ct_men(position, colour, CT_PAWN);
    planes.pawn_attacks = ct_pawn_attacks(colour, planes.pawns);
    planes.knight_attacks = ct_knight_attacks(ct_men(position, colour, CT_KNIGHT));
    planes.attacks = planes.pawn_attacks | planes.knight_attacks | planes.diagonal_attacks |
                     planes.straight_attacks | ct_lines_of[king].king;
    planes.ahead = ct_ahead(colour, planes.pawns);
    planes.files = planes.pawns | planes.ahead | ct_ahead(!colour, planes.pawns);
    planes.zone = block | ct_forward(colour, block);
    return planes;
}

/* The men of `colour` that are pinned to their king. */
CT_INLINE uint64_t ct_pinned(const ct_position *position, int colour) {
    const int king = ct_king_square(position, colour);
    const ct_square_lines *lines = &ct_lines_of[king];
    uint64_t snipers = position->colours[!colour] &
                       (((lines->diagonal | lines->antidiagonal) & ct_diagonal_movers(position)) |
                        ((lines->file | lines->rank) & ct_straight_movers(position)));
    uint64_t pinned = 0;
    while (snipers) {
        const uint64_t shield = ct_between(king, ct_pop_square(&snipers)) & ct_occupied(position);
        pinned |= shield & (shield - 1) ? 0 : shield;
    }
    return pinned & position->colours[colour];
}

CT_INLINE void ct_pawn_terms(int us, const ct_planes *ours, const ct_planes *theirs,
                             uint64_t terms[CT_TERMS]) {
    const uint64_t passed = ours->pawns & ~(theirs->ahead | ct_beside(theirs->ahead));
    terms[CT_DOUBLED] = ours->pawns & ours->ahead;
    terms[CT_ISOLATED] = ours->pawns & ~ct_beside(ours->files);
    terms[CT_CONNECTED] = ours->pawns & (ours->pawn_attacks | ct_beside(ours->pawns));
    terms[CT_PASSED] = passed & ct_ranks(us, 2, 4);
    terms[CT_PASSED_FIFTH] = passed & ct_ranks(us, 5, 5);
    terms[CT_PASSED_SIXTH] = passed & ct_ranks(us, 6, 6);
}

CT_INLINE void ct_board_terms(const ct_position *position, int us, const ct_planes *ours,
                              const ct_planes *theirs, uint64_t terms[CT_TERMS]) {
    const uint64_t room = ~(position->colours[us] | theirs->pawn_attacks);
    const uint64_t ours_alone = ours->attacks & ~theirs->attacks;
    const uint64_t pieces = position->colours[!us] & ~(theirs->pawns | position->kinds[CT_KING]);
    const uint64_t bishops = ct_men(position, us, CT_BISHOP);
    terms[CT_KNIGHT_MOBILITY] = ours->knight_attacks & room;
    terms[CT_DIAGONAL_MOBILITY] = ours->diagonal_attacks & room;
    terms[CT_STRAIGHT_MOBILITY] = ours->straight_attacks & room;
    terms[CT_CONTROL] = ours_alone & ct_ranks(us, 5, 8);
    terms[CT_PINS] = ct_pinned(position, !us);
    terms[CT_THREATS] = pieces & (ours->pawn_attacks | ours_alone);
    terms[CT_KING_PRESSURE] = ours->attacks & theirs->zone;
    terms[CT_SHELTER] = ours->pawns & ours->zone;
    terms[CT_OPEN_FILES] = ct_men(position, us, CT_ROOK) & ~ours->files;
    terms[CT_BISHOP_PAIR] =
        ((bishops & CT_DARK_SQUARES) != 0) & ((bishops & ~CT_DARK_SQUARES) != 0);
}

/* White's count less black's, for each term. */
CT_INLINE void ct_count_terms(const ct_position *position, int counts[CT_TERMS]) {
    const ct_planes white = ct_planes_of(position, CT_WHITE);
    const ct_planes black = ct_planes_of(position, CT_BLACK);
    uint64_t for_white[CT_TERMS], for_black[CT_TERMS];
    ct_pawn_terms(CT_WHITE, &white, &black, for_white);
    ct_pawn_terms(CT_BLACK, &black, &white, for_black);
    ct_board_terms(position, CT_WHITE, &white, &black, for_white);
    ct_board_terms(position, CT_BLACK, &black, &white, for_black);
#pragma GCC unroll 16
    for (int term = 0; term < CT_TERMS; term++)
        counts[term] = ct_count_squares(for_white[term]) - ct_count_squares(for_black[term]);
}

#endif
