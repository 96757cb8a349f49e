/* Boards built to hit rare rules, and boards that make no sense. */
#ifndef CT_REGRESS_RANDOM_BOARDS_H
#define CT_REGRESS_RANDOM_BOARDS_H

#include "base/random.h"
#include "regress/word_board.h"

/* The positions of chess/themed_position.h: with a rare rule, with few men, and full of checks. */
void ct_random_board(ct_random *random, ct_word_board *board);
void ct_sparse_board(ct_random *random, ct_word_board *board);
void ct_checking_board(ct_random *random, ct_word_board *board);

/* Damages the words: a little, so that most moves stay legal, or beyond recognition. */
void ct_spoil_words(ct_random *random, uint64_t words[CHIP_READ_WORDS]);

#endif
