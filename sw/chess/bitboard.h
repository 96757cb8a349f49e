/* Sets of squares, and what each kind of man attacks. */
#ifndef CT_CHESS_BITBOARD_H
#define CT_CHESS_BITBOARD_H

#include "chiptest/chess.h"

#define CT_FILE_A UINT64_C(0x0101010101010101)
#define CT_FILE_H (CT_FILE_A << 7)
#define CT_RANK_1 UINT64_C(0xff)
#define CT_RANK_8 (CT_RANK_1 << 56)
#define CT_DARK_SQUARES UINT64_C(0xaa55aa55aa55aa55)

/* Each line leaves out the square itself. */
typedef struct {
    uint64_t file, rank, diagonal, antidiagonal, knight, king;
} ct_square_lines;

extern const ct_square_lines ct_lines_of[64];

static inline uint64_t ct_bit(int square) {
    return UINT64_C(1) << square;
}

static inline int ct_first_square(uint64_t squares) {
    return __builtin_ctzll(squares);
}

static inline int ct_last_square(uint64_t squares) {
    return 63 - __builtin_clzll(squares);
}

static inline int ct_pop_square(uint64_t *squares) {
    const int square = ct_first_square(*squares);
    *squares &= *squares - 1;
    return square;
}

static inline int ct_count_squares(uint64_t squares) {
    return __builtin_popcountll(squares);
}

static inline uint64_t ct_home_rank(int colour) {
    return colour == CT_WHITE ? CT_RANK_1 : CT_RANK_8;
}

static inline uint64_t ct_forward(int colour, uint64_t squares) {
    return colour == CT_WHITE ? squares << 8 : squares >> 8;
}

static inline uint64_t ct_pawn_attacks(int colour, uint64_t pawns) {
    return ct_forward(colour, (pawns & ~CT_FILE_A) >> 1 | (pawns & ~CT_FILE_H) << 1);
}

/* A subtraction borrows up to the first blocker; swapping the ranks serves the other way. */
static inline uint64_t ct_slide_across_ranks(int square, uint64_t occupied, uint64_t line) {
    const uint64_t blockers = occupied & line;
    const uint64_t up = blockers - ct_bit(square);
    const uint64_t down = __builtin_bswap64(__builtin_bswap64(blockers) - ct_bit(square ^ 56));
    return (up ^ down) & line;
}

static inline uint64_t ct_slide_along_rank(int square, uint64_t occupied) {
    const uint64_t line = ct_lines_of[square].rank;
    const uint64_t below = ct_bit(square) - 1;
    const uint64_t east = occupied & line & ~below;
    const uint64_t nearest_west = ct_bit(ct_last_square((occupied & line & below) | 1));
    return (east ^ (east - nearest_west)) & line;
}

static inline uint64_t ct_bishop_attacks(int square, uint64_t occupied) {
    return ct_slide_across_ranks(square, occupied, ct_lines_of[square].diagonal) |
           ct_slide_across_ranks(square, occupied, ct_lines_of[square].antidiagonal);
}

static inline uint64_t ct_rook_attacks(int square, uint64_t occupied) {
    return ct_slide_across_ranks(square, occupied, ct_lines_of[square].file) |
           ct_slide_along_rank(square, occupied);
}

/* For any kind but a pawn. */
static inline uint64_t ct_piece_attacks(int kind, int square, uint64_t occupied) {
    switch (kind) {
    case CT_KNIGHT:
        return ct_lines_of[square].knight;
    case CT_BISHOP:
        return ct_bishop_attacks(square, occupied);
    case CT_ROOK:
        return ct_rook_attacks(square, occupied);
    case CT_QUEEN:
        return ct_bishop_attacks(square, occupied) | ct_rook_attacks(square, occupied);
    default:
        return ct_lines_of[square].king;
    }
}

/* The line from `a` that holds `b`, without `a`; empty if there is none. */
static inline uint64_t ct_line_through(int a, int b) {
    const ct_square_lines *lines = &ct_lines_of[a];
    return (lines->file & -(lines->file >> b & 1)) | (lines->rank & -(lines->rank >> b & 1)) |
           (lines->diagonal & -(lines->diagonal >> b & 1)) |
           (lines->antidiagonal & -(lines->antidiagonal >> b & 1));
}

/* The squares numbered from `a` to `b`, both included. */
static inline uint64_t ct_span(int a, int b) {
    return ((ct_bit(a) - 1) ^ (ct_bit(b) - 1)) | ct_bit(a) | ct_bit(b);
}

static inline uint64_t ct_between(int a, int b) {
    return ct_line_through(a, b) & ct_span(a, b) & ~ct_bit(b);
}

#endif
