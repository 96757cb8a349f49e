/* The RTL under Verilator, writing a waveform of every signal as it is clocked. */
#ifndef CT_TRACE_TRACE_H
#define CT_TRACE_TRACE_H

#ifdef __cplusplus
extern "C" {
#endif

#include "chiptest/chip.h"

/* Cycles count from 1. Cycle N's inputs change at 10 N - 5 ns, and its rising edge is at 10 N. */
typedef struct {
    const char *path;     /* ends in .fst or .vcd */
    uint64_t first_cycle; /* 0: from the start */
    uint64_t last_cycle;  /* 0: to the end */
    uint32_t power_up_seed;
} ct_trace_options;

/* CT_BAD_INPUT for any other ending, or a path that cannot be written. */
ct_status ct_chip_open_traced(const ct_trace_options *options, ct_chip **chip, ct_error *error);

/* Ends the waveform of a traced chip, and gives the file its name. A chip that is closed without
 * this leaves no file. */
ct_status ct_trace_finish(ct_chip *chip, ct_error *error);

#ifdef __cplusplus
}
#endif

#endif
