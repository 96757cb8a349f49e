#ifndef CHIPTEST_CODES_H
#define CHIPTEST_CODES_H

#include "chiptest/chess.h"

/* ==== Symmetry ====
 *
 * These calls keep no state, so threads may use them freely. */

/* The size of the group that holds: 2 with castling rights, else 4 with pawns, else 16. */
unsigned ct_symmetry_group(const ct_position *position);

/* Turns the position into the one that stands for its class. White is to move in it. Without
 * castling rights, white's king is on files a to d; without pawns too, within a1, d1 and d4. */
void ct_canonical(ct_position *position);

#endif
