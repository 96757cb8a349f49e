/* Seeded positions built to hit rare rules. All of them pass ct_position_validate(). Each call
 * returns the square behind a pawn's double step, capturable or not, or CT_NO_SQUARE. */
#ifndef CT_CHESS_THEMED_POSITION_H
#define CT_CHESS_THEMED_POSITION_H

#include "base/random.h"
#include "chiptest/chess.h"

/* A pin, a check, en passant, castling, promotion, a crowd, or just any. */
int ct_rare_rule_position(ct_random *random, ct_position *position);

/* A few men, so that a small search goes deep. */
int ct_sparse_position(ct_random *random, ct_position *position);

/* A crowd whose first line is so full of checks that it can fill the search's stack. */
int ct_checking_position(ct_random *random, ct_position *position);

#endif
