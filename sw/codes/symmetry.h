/* Turns and reflections of the board, and the one position that stands for a class of them. */
#ifndef CT_CODES_SYMMETRY_H
#define CT_CODES_SYMMETRY_H

#include "chiptest/codes.h"

/* A transform is any sum of these, and applies them in this order. */
enum { CT_MIRROR_FILES = 1, CT_MIRROR_RANKS = 2, CT_TRANSPOSE = 4, CT_TRANSFORMS = 8 };

/* Exchanges each bit of `mask` with the bit `distance` above it. */
static inline uint64_t ct_exchange_bits(uint64_t bits, uint64_t mask, int distance) {
    const uint64_t differing = (bits ^ bits >> distance) & mask;
    return bits ^ differing ^ differing << distance;
}

static inline uint64_t ct_mirror_files(uint64_t squares) {
    squares = ct_exchange_bits(squares, 0x5555555555555555, 1);
    squares = ct_exchange_bits(squares, 0x3333333333333333, 2);
    return ct_exchange_bits(squares, 0x0f0f0f0f0f0f0f0f, 4);
}

static inline uint64_t ct_mirror_ranks(uint64_t squares) {
    return __builtin_bswap64(squares);
}

/* Reflects in the diagonal from a1 to h8. */
static inline uint64_t ct_transpose(uint64_t squares) {
    squares = ct_exchange_bits(squares, 0x00aa00aa00aa00aa, 7);
    squares = ct_exchange_bits(squares, 0x0000cccc0000cccc, 14);
    return ct_exchange_bits(squares, 0x00000000f0f0f0f0, 28);
}

static inline uint64_t ct_transform_squares(uint64_t squares, unsigned transform) {
    if (transform & CT_MIRROR_FILES)
        squares = ct_mirror_files(squares);
    if (transform & CT_MIRROR_RANKS)
        squares = ct_mirror_ranks(squares);
    return transform & CT_TRANSPOSE ? ct_transpose(squares) : squares;
}

static inline int ct_transform_square(int square, unsigned transform) {
    square ^= (transform & CT_MIRROR_FILES ? 7 : 0) | (transform & CT_MIRROR_RANKS ? 56 : 0);
    return transform & CT_TRANSPOSE ? (square >> 3 | square << 3) & 63 : square;
}

/* Moves the men and keeps their colours. The transform must be in the position's group. */
void ct_transform(ct_position *position, unsigned transform);

/* Swaps the colours, the ranks and the side to move, which every position allows. */
void ct_swap_colours(ct_position *position);

/* ct_canonical() and ct_symmetry_group() are public: see chiptest/codes.h. */

#endif
