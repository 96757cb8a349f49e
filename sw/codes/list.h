/* Yoder's piece list: the material, then 6 bits a man.
 *
 *   - the side to move (1 for black);
 *   - for white's pawns, knights, bishops, rooks and queens, then black's: a 1 for each, and a 0;
 *   - the squares of white's men in that order, the king last, then black's; like men ascending;
 *   - for each rook that may castle, ascending: a 1, its file (3 bits) and its colour; then a 0;
 *   - a 1 and the en passant file (3 bits), or a 0.
 *
 * No code is the start of another, and a position has one code. */
#ifndef CT_CODES_LIST_H
#define CT_CODES_LIST_H

#include "chess/position.h"
#include "codes/bits.h"

enum {
    CT_LIST_LEAST_BITS = 1 + 10 + 2 * 6 + 1 + 1, /* two kings */
    CT_LIST_MAX_BITS = CT_LIST_LEAST_BITS + 62 * 7 + 4 * 5 + 3
};

/* The length of the position's code. */
static inline unsigned ct_list_bits(const ct_position *position) {
    return CT_LIST_LEAST_BITS + 7 * (unsigned)(ct_count_squares(ct_occupied(position)) - 2) +
           5 * (unsigned)ct_count_squares(position->castling) +
           3 * (position->en_passant != CT_NO_SQUARE);
}

void ct_list_encode(const ct_position *position, ct_bit_writer *writer);

/* Takes any bits. CT_BAD_INPUT if they end early, or are no accepted position's code. */
ct_status ct_list_decode(ct_bit_reader *reader, ct_position *position, ct_error *error);

#endif
