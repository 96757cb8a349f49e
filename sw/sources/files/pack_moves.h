/* A move as three digits: the kind of man, among those that the side has; which man of that kind;
 * and which of the squares that it could go to if checks did not matter. Only one man's moves are
 * worked out, where an index into all the legal moves would save half a bit and take far longer. */
#ifndef CT_SOURCES_FILES_PACK_MOVES_H
#define CT_SOURCES_FILES_PACK_MOVES_H

#include "sources/game.h"

/* Digits of mixed radix, as many to a 64-bit word as fit. */
typedef struct {
    ct_buffer words;
    uint64_t value, scale; /* of the word in hand; both 0 before the first digit */
} ct_digit_writer;

typedef struct {
    const uint8_t *next, *end;
    uint64_t value, scale;
    bool failed;
} ct_digit_reader;

void ct_digits_flush(ct_digit_writer *writer);
void ct_pack_moves(const ct_game *game, ct_digit_writer *writer);

/* Fills in the moves that follow the first position. False unless they are all there, and legal. */
bool ct_unpack_moves(ct_digit_reader *reader, ct_game_space *space);

#endif
