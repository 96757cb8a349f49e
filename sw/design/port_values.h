/* From a position to the values at a design's inputs, and from those at its outputs to moves. */
#ifndef CT_DESIGN_PORT_VALUES_H
#define CT_DESIGN_PORT_VALUES_H

#include "backend/lister.h"
#include "design/folder.h"
#include "design/harness/protocol.h"

ct_design_request ct_design_request_of(const ct_design_claims *claims, const ct_shown_board *board);

/* Drops only the moves that the claims excuse, so that any other wrong move shows. CT_FAILED
 * for nonsense. */
ct_status ct_design_read_moves(const ct_design_claims *claims, const ct_shown_board *board,
                               const ct_design_reply *reply, ct_move_list *list, ct_error *error);

#endif
