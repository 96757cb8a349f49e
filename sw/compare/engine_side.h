/* A UCI engine with `go perft`, as one side of a comparison. */
#ifndef CT_COMPARE_ENGINE_SIDE_H
#define CT_COMPARE_ENGINE_SIDE_H

#include "base/child.h"
#include "compare/side.h"

typedef struct {
    ct_child child;
    const char *command; /* this and the timeout are as in ct_compare_options */
    unsigned timeout;
} ct_other_engine;

/* Fill in the command and the timeout first. Stop the engine whether it started or not. */
ct_status ct_other_engine_start(ct_other_engine *engine, bool chess960, ct_error *error);
void ct_other_engine_stop(ct_other_engine *engine);

ct_compare_side ct_engine_side(ct_other_engine *engine);

#endif
