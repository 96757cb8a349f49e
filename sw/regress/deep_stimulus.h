/* Perfts and walks that are deep, and yet small enough to run to their end. */
#ifndef CT_REGRESS_DEEP_STIMULUS_H
#define CT_REGRESS_DEEP_STIMULUS_H

#include "regress/scene.h"

/* One side or both can hardly move, so that its tree grows slowly. */
void ct_narrow_board(ct_random *random, ct_word_board *board);

/* A PERFT or a WALK on the scene's board, mostly the deepest that is over in a few thousand cycles.
 */
void ct_give_deep_walk(ct_stimulus *stimulus);

#endif
