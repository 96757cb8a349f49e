/* Seeded positions for tests and regressions. All of them pass ct_position_validate(). */
#ifndef CT_CHESS_RANDOM_POSITION_H
#define CT_CHESS_RANDOM_POSITION_H

#include "base/random.h"
#include "chiptest/chess.h"

/* A random game's position, from the usual start or a shuffled one. */
void ct_random_game_position(ct_random *random, ct_position *position);

/* Any men anywhere, freak material too, with castling and en passant where they can be had. */
void ct_random_scattered_position(ct_random *random, ct_position *position);

/* One or the other. */
void ct_random_position(ct_random *random, ct_position *position);

#endif
