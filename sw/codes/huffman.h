/* Yoder's Huffman code: an empty square costs 1 bit, a pawn 3, a queen or king 6, the rest 5.
 *
 *     empty 0    pawn 1 1 c    knight 1 0 c 0 0    bishop 1 0 c 1 0    rook 1 0 c 0 1
 *     queen 1 0 c 1 1 0        king 1 0 c 1 1 1    (c is 1 for black)
 *
 * The bits are sent in planes: every square's first bit from a1 to h8, then the second bit of
 * each square that has one, and so on. So a plane is one gather from a bitboard. Then come:
 *
 *   - the side to move (1 for black);
 *   - for each rook that shares its home rank with its king, whether it may castle;
 *   - for each square that a double step can have passed and that a pawn of the side to move
 *     attacks, whether it is the en passant square.
 *
 * No code is the start of another, and a position has one code. */
#ifndef CT_CODES_HUFFMAN_H
#define CT_CODES_HUFFMAN_H

#include "chiptest/chess.h"
#include "codes/bits.h"

enum {
    CT_HUFFMAN_MAX_BITS = 64 * 6 + 1 + 14 + 8,
    CT_HUFFMAN_MAX_WORDS = (CT_HUFFMAN_MAX_BITS + 63) / 64
};

void ct_huffman_encode(const ct_position *position, ct_bit_writer *writer);

/* Takes any bits. CT_BAD_INPUT if they end early, or are no accepted position's code. */
ct_status ct_huffman_decode(ct_bit_reader *reader, ct_position *position, ct_error *error);

/* For hot loops: the same bits in words, the last filled with zeros. Returns the number of bits.
 * The first word is the occupied squares. */
unsigned ct_huffman_words(const ct_position *position, uint64_t words[CT_HUFFMAN_MAX_WORDS]);

/* What the calls above do on a processor without BMI2. */
unsigned ct_huffman_words_portable(const ct_position *position,
                                   uint64_t words[CT_HUFFMAN_MAX_WORDS]);
ct_status ct_huffman_decode_portable(ct_bit_reader *reader, ct_position *position, ct_error *error);

#endif
