#ifndef CHIPTEST_CODES_H
#define CHIPTEST_CODES_H

#include "chiptest/chess.h"

/* ==== Position codes ====
 *
 * Each scheme gives every position one code, and no code is the start of another. The codes are
 * the same on every machine and in every version. Threads may use these calls freely. */

typedef enum {
    CT_SCHEME_HUFFMAN, /* 1 bit for an empty square, 3 for a pawn, 5 or 6 for a piece */
    CT_SCHEME_LIST,    /* the material, then 6 bits a man */
    CT_SCHEME_COMPACT  /* arithmetic coding, with odds learnt from masters' games */
} ct_scheme;

enum { CT_MAX_CODE_SIZE = 64 };

typedef struct {
    unsigned bits;
    uint8_t bytes[CT_MAX_CODE_SIZE]; /* zeros follow the code */
} ct_code;

/* How many bytes hold the code. */
static inline size_t ct_code_size(const ct_code *code) {
    return (code->bits + 7) / 8;
}

/* CT_BAD_INPUT for an unknown scheme, or a position that ct_position_validate() refuses. */
ct_status ct_encode(const ct_position *position, ct_scheme scheme, ct_code *code, ct_error *error);

/* Takes any bytes. CT_BAD_INPUT, with `position` as it was, unless they are exactly the
 * ct_code_size() bytes that ct_encode() gives for some position. */
ct_status ct_decode(const uint8_t *bytes, size_t size, ct_scheme scheme, ct_position *position,
                    ct_error *error);

/* ==== Symmetry ====
 *
 * These calls keep no state, so threads may use them freely. */

/* The size of the group that holds: 2 with castling rights, else 4 with pawns, else 16. */
unsigned ct_symmetry_group(const ct_position *position);

/* Turns the position into the one that stands for its class. White is to move in it. Without
 * castling rights, white's king is on files a to d; without pawns too, within a1, d1 and d4. */
void ct_canonical(ct_position *position);

#endif
