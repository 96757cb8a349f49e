/* The report that lock-step stops with. */
#ifndef CT_HARNESS_MISMATCH_H
#define CT_HARNESS_MISMATCH_H

#include "csim/pins.h"

enum { CT_HISTORY_LENGTH = 8 };

typedef struct {
    uint64_t cycles, events;
    struct ct_chip_event {
        uint64_t cycle;
        ct_chip_inputs inputs;
    } latest[CT_HISTORY_LENGTH]; /* resets and accepted commands, in a ring */
} ct_chip_history;

static inline void ct_chip_history_clock(ct_chip_history *history, const ct_chip_inputs *inputs,
                                         bool cmd_ready) {
    history->cycles++;
    if (inputs->rst || (inputs->cmd_valid && cmd_ready))
        history->latest[history->events++ % CT_HISTORY_LENGTH] =
            (struct ct_chip_event){history->cycles, *inputs};
}

typedef struct {
    const ct_chip_outputs *outputs;
    const uint64_t *probes;
} ct_chip_view;

/* Names the cycle and the first signal that differs, with both values, the board and the latest
 * commands. */
void ct_report_mismatch(const ct_chip_view *model, const ct_chip_view *rtl,
                        const ct_chip_history *history, ct_error *error);

#endif
