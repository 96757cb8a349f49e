/* WALK's responses, by the software generator: a word at a time, since any depth may be stopped. */
#ifndef CT_REGRESS_WALK_REFERENCE_H
#define CT_REGRESS_WALK_REFERENCE_H

#include "chiptest/chess.h"
#include "regress/coverage.h"
#include "regress/exchange.h"
#include "regress/script.h"

typedef struct {
    ct_position position;
    ct_move_list moves;
    unsigned steps_given;
} ct_walk_ply;

/* The path to the next step. */
typedef struct {
    unsigned plies, deepest;
    ct_walk_ply path[CT_DEPTH_MASK];
} ct_walk_reference;

/* Begins anew, from `root`, at the exchange's first response. `coverage` may be NULL. */
ct_response ct_expect_walk(ct_walk_reference *walk, const ct_position *root,
                           const ct_exchange *exchange, ct_coverage *coverage);

#endif
