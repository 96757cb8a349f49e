/* What a chip is given from power-up on: one cycle of reset, then commands with their timing. */
#ifndef CT_REGRESS_SCRIPT_H
#define CT_REGRESS_SCRIPT_H

#include "csim/opcodes.h"

#include <stddef.h>
#include <string.h>

enum {
    CT_MAX_STEPS = 1 << 15,
    CT_ALWAYS_STALLED = 16,      /* a step's `stall` stays below this */
    CT_LONGEST_TIMING = 1 << 30, /* of `stop` and `hold` */
    CT_DEPTH_MASK = 31           /* PERFT's, WALK's and SEARCH's */
};

/* SEARCH's operand that leaves the history and the hints as a reset does. */
#define CT_FORGETTING_SEARCH (UINT64_C(1) << CHIP_SEARCH_BETA | UINT64_C(1) << CHIP_SEARCH_FORGET)
#define CT_LIMIT_NODES ((UINT64_C(1) << CHIP_LIMIT_PLIES) - 1)

/* With no timing, a command is offered at once and its responses are taken at once. */
typedef struct {
    uint64_t data;
    uint8_t op;
    uint8_t idle;   /* cycles that the chip waits, ready, before it is offered */
    uint8_t stall;  /* how many cycles in 16 leave a response waiting */
    uint32_t stop;  /* if not 0, `stop_i` pulses this many cycles after the command is taken */
    uint16_t reset; /* likewise for `rst_i`; the next command waits for it */
    uint16_t noise; /* if not 0, seeds junk on the idle pins, and offers that are withdrawn */
    uint32_t hold;  /* cycles for which the next response is left waiting, all in a row */
} ct_step;

typedef struct {
    uint32_t power_up_seed;
    size_t count;
    ct_step steps[CT_MAX_STEPS];
} ct_script;

static inline void ct_script_add(ct_script *script, ct_step step) {
    if (script->count < CT_MAX_STEPS)
        script->steps[script->count++] = step;
}

static inline void ct_script_add_board(ct_script *script, const uint64_t words[CHIP_READ_WORDS]) {
    for (int i = 0; i < CHIP_READ_WORDS; i++)
        ct_script_add(script, (ct_step){words[i], .op = (uint8_t)(CHIP_OP_LOAD_KIND0 + i)});
}

static inline void ct_script_copy(ct_script *to, const ct_script *from) {
    memcpy(to, from, offsetof(ct_script, steps) + from->count * sizeof(ct_step));
}

/* Whether it opens with the five LOAD commands, in their order. */
static inline bool ct_script_loads_board(const ct_script *script) {
    for (size_t i = 0; i < CHIP_READ_WORDS; i++)
        if (i == script->count || script->steps[i].op != CHIP_OP_LOAD_KIND0 + i ||
            script->steps[i].reset)
            return false;
    return true;
}

#endif
