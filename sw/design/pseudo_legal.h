#ifndef CT_DESIGN_PSEUDO_LEGAL_H
#define CT_DESIGN_PSEUDO_LEGAL_H

#include "backend/lister.h"

/* Whether a man of the side to move may move so, if attacks on his king did not matter. */
bool ct_is_pseudo_legal(const ct_shown_board *board, ct_move move);

#endif
