/* Keeps from other people's generators what they need not take, such as nine pawns or a check that
 * no move can have given. */
#ifndef CT_COMPARE_POSITIONS_REACHABLE_H
#define CT_COMPARE_POSITIONS_REACHABLE_H

#include "chiptest/chess.h"

/* Whether promotions can account for the men, and the last move for the check. It may turn down a
 * check that only castling or en passant can have given. */
bool ct_looks_reachable(const ct_setup *setup);

#endif
