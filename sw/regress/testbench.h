/* The two sides under test. Each trial starts them afresh, so a script always ends the same way. */
#ifndef CT_REGRESS_TESTBENCH_H
#define CT_REGRESS_TESTBENCH_H

#include "chiptest/regress.h"
#include "csim/faults/faults.h"
#include "regress/playback.h"
#include "regress/rtl_build.h"

/* Threads may share a testbench, unless it is `linked`. */
typedef struct {
    ct_rtl_build rtl;      /* with a board, only its `config` counts */
    const ct_fault *fault; /* may be NULL */
    bool linked;           /* responses are compared, and not cycles */
    ct_link *device;       /* a board, which stays open; NULL for the simulated RTL */
    bool pins_only;
} ct_testbench;

/* `fault` may be NULL. */
static inline ct_side ct_fault_side(const ct_fault *fault) {
    return fault ? (ct_side)fault->sides : CT_SIDE_NONE;
}

/* A NULL `rtl` is the library's. CT_BAD_INPUT for a backend that cannot be regressed, or cannot
 * hold the fault. */
ct_status ct_testbench_open(ct_testbench *bench, const ct_rtl_build *rtl,
                            const ct_regress_options *options, const ct_fault *fault,
                            ct_error *error);
void ct_testbench_close(ct_testbench *bench);

/* Plays a script to one side, or to both, and checks every response. */
ct_status ct_testbench_try(ct_testbench *bench, ct_side sides, const ct_script *script,
                           ct_outcome *outcome, ct_error *error);

/* The same for a seed's stimulus, whose commands it leaves in `script`. */
ct_status ct_play_episode(ct_testbench *bench, ct_side sides, uint64_t seed, uint64_t cycles,
                          ct_script *script, ct_coverage *coverage, ct_outcome *outcome,
                          ct_error *error);

/* One side, freshly powered, with its planted fault. */
ct_status ct_testbench_open_side(const ct_testbench *bench, ct_side side, uint32_t power_up_seed,
                                 ct_chip **chip, ct_error *error);

#endif
