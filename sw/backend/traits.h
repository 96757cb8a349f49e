/* What a comparison needs to know of someone's design, beyond its moves. Every call takes any
 * backend: our own leave nothing out, and have no waveform.
 *
 * A design only lists moves, and the host plays them. Its list is in its own order, and may hold
 * illegal moves and repeats; but each moves a man of the side to move, and lands on its own side
 * only to castle.
 * ct_backend_make() and ct_backend_perft() give CT_DIFFERENCE if they have to play an illegal one.
 * A hang, a crash or nonsense is CT_FAILED. A design can be used again after either.
 *
 * Its cycles and moves are in ct_backend_figures(), which the command line's frame prints. */
#ifndef CT_BACKEND_TRAITS_H
#define CT_BACKEND_TRAITS_H

#include "backend/rules.h"
#include "chiptest/backend.h"

#include <limits.h>

typedef struct {
    bool lists_only;   /* the host makes and unmakes its moves, so no fault lies there */
    unsigned left_out; /* CT_RULE_... */
} ct_backend_traits;

ct_backend_traits ct_backend_traits_of(const ct_backend *backend);

/* Removes the moves that need one of `rules`, and keeps the order of the rest. */
void ct_leave_out_moves(const ct_position *position, unsigned rules, ct_move_list *list);

/* Replaces `*backend` by one that leaves out `rules` at every ply, as a reference for a design.
 * Closing that closes both. If it fails, `*backend` is as it was. */
ct_status ct_backend_leave_out(ct_backend **backend, unsigned rules, ct_error *error);

/* From now on a design's ct_backend_perft() gives CT_DIFFERENCE if any of its lists has an illegal
 * move or a repeat. Else one of those could make up for a missing move. */
void ct_backend_check_lists(ct_backend *backend);

/* The setup's passed square, or the position's if the caller never filled that in. */
uint8_t ct_passed_square_of(const ct_setup *setup);

/* ct_backend_load(), but a design is also shown the passed square where no capture on it is legal,
 * as it is after ct_backend_make(). Without that, an illegal en passant capture cannot show. */
ct_status ct_backend_load_setup(ct_backend *backend, const ct_setup *setup, ct_error *error);

typedef enum {
    CT_FAILURE_CRASH,
    CT_FAILURE_HANG,    /* its list did not end */
    CT_FAILURE_NONSENSE /* it listed what cannot be written as a move */
} ct_design_failure;

/* Which it was, after a design gave CT_FAILED. The message's first line says it in full. */
ct_design_failure ct_backend_failure(const ct_backend *backend);

/* Runs a design on the position again, and saves the waveform in the design's folder, even if it
 * hangs or crashes there. `path` becomes the file's name, or "" for a backend that is no design. */
ct_status ct_backend_save_waveform(ct_backend *backend, const ct_setup *setup, char path[PATH_MAX],
                                   ct_error *error);

#endif
