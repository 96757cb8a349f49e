#ifndef CHIPTEST_CHIP_H
#define CHIPTEST_CHIP_H

#include "chiptest/chip_defs.h"
#include "chiptest/status.h"

#include <stdbool.h>
#include <stdint.h>

/* ==== The chip at its pins ====
 *
 * For testbenches that drive the chip cycle by cycle; docs/chip.md describes the ports. Use each
 * chip from the thread that opened it. Its state means nothing until a cycle with `rst`. */

typedef struct ct_chip ct_chip;

typedef struct {
    bool rst;
    bool cmd_valid;
    bool rsp_ready;
    bool stop;
    uint8_t cmd_op; /* 5 bits; the rest is ignored */
    uint64_t cmd_data;
} ct_chip_inputs;

typedef struct {
    bool cmd_ready;
    bool rsp_valid;
    bool rsp_last;
    uint8_t rsp_code;
    uint64_t rsp_data;
    uint64_t nodes;
} ct_chip_outputs;

/* The RTL's parameters. All zero is the whole chip with one core. */
typedef struct {
    bool no_count; /* needs no_perft */
    bool no_perft;
    bool no_chess960;
    bool no_eval;
    unsigned cores;
    bool no_search;
    bool compact; /* one compact core, which never has the evaluation or the search */
} ct_chip_config;

/* The C model. `config` may be NULL. CT_BAD_INPUT for parameters that the RTL would refuse. */
ct_status ct_chip_open_model(const ct_chip_config *config, ct_chip **chip, ct_error *error);

/* The RTL under Verilator. Unless `power_up_seed` is 0, its registers start at random. */
ct_status ct_chip_open_rtl(uint32_t power_up_seed, ct_chip **chip, ct_error *error);

/* The same with COMPACT at 1. */
ct_status ct_chip_open_compact_rtl(uint32_t power_up_seed, ct_chip **chip, ct_error *error);

/* Both as one chip, compared in every cycle from the first reset on. It takes the two over, even
 * if it fails. */
ct_status ct_chip_open_lockstep(ct_chip *model, ct_chip *rtl, ct_chip **chip, ct_error *error);

/* One rising edge with these inputs; `outputs` are those after it. CT_DIFFERENCE, with a report
 * as the message, when the two sides of a lock-step differ. A difference that has not reached
 * the outputs may come one call late; the report names its own cycle. */
ct_status ct_chip_clock(ct_chip *chip, const ct_chip_inputs *inputs, ct_chip_outputs *outputs,
                        ct_error *error);

void ct_chip_close(ct_chip *chip); /* NULL is allowed */

#endif
