/* The two sides under test. Each trial starts them afresh, so a script always ends the same way. */
#ifndef CT_REGRESS_RIG_H
#define CT_REGRESS_RIG_H

#include "csim/faults/faults.h"
#include "csim/trace/trace.h"
#include "regress/driver.h"

/* Threads may share a rig, unless it is `linked`. */
typedef struct {
    ct_chip_config config;
    const ct_fault *fault;           /* may be NULL */
    bool linked;                     /* responses are compared, and not cycles */
    ct_link *device;                 /* a board, which stays open; NULL for the simulated RTL */
    bool weight_is_zero[CT_WEIGHTS]; /* on the board */
} ct_rig;

/* CT_BAD_INPUT for a backend that cannot be regressed, or cannot hold the fault. */
ct_status ct_rig_open(ct_rig *rig, const ct_backend_spec *backend, const ct_fault *fault,
                      ct_error *error);
void ct_rig_close(ct_rig *rig);

/* Plays a script to one side, or to both, under the referee: `play` need not name one. */
ct_status ct_rig_play(ct_rig *rig, ct_side sides, ct_play_options play, ct_coverage *coverage,
                      ct_outcome *outcome, ct_error *error);

/* The same, for a finished script. */
ct_status ct_rig_try(ct_rig *rig, ct_side sides, const ct_script *script, ct_outcome *outcome,
                     ct_error *error);

bool ct_rig_can_trace(const ct_rig *rig);

/* Writes the RTL's waveform for a script. */
ct_status ct_rig_trace(const ct_rig *rig, const ct_script *script, ct_trace_options window,
                       ct_error *error);

#endif
