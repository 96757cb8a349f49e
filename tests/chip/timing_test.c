/* Designs are built around the cycle counts in rtl/chiptest_defs.vh. */
#include "eval/lean.h"
#include "regress/stimulus.h"
#include "support/support.h"

#include <limits.h>
#include <stdlib.h>

enum { CLEARING_CYCLES = 400, STILL_CYCLES = 2, PATIENCE = 1 << 20 };

typedef struct {
    unsigned cycles, responses;
    uint64_t last_data;
} duration;

static ct_chip *open_settled_rtl(void) {
    ct_chip *chip;
    ct_chip_outputs outputs;
    ASSERT_OK(ct_chip_open_rtl(0, &chip, &error));
    for (int cycle = 0; cycle <= CLEARING_CYCLES; cycle++)
        ct_chip_clock(chip, &(ct_chip_inputs){.rst = !cycle}, &outputs, NULL);
    return chip;
}

/* From the edge that takes the command to the edge that takes its last response. */
static duration time_command(ct_chip *chip, uint8_t op, uint64_t data) {
    ct_chip_outputs outputs;
    for (int cycle = 0; cycle < STILL_CYCLES; cycle++)
        ct_chip_clock(chip, &(ct_chip_inputs){.rsp_ready = true}, &outputs, NULL);
    duration taken = {0};
    do {
        const ct_chip_inputs inputs = {
            .cmd_valid = !taken.cycles, .cmd_op = op, .cmd_data = data, .rsp_ready = true};
        ct_chip_clock(chip, &inputs, &outputs, NULL);
        taken.responses += outputs.rsp_valid;
    } while (++taken.cycles < PATIENCE && !(outputs.rsp_valid && outputs.rsp_last));
    taken.last_data = outputs.rsp_data;
    return taken;
}

Test(timing, each_command_takes_its_defined_cycles_and_reaches_both_bounds) {
    unsigned least[CT_OPCODES], most[CT_OPCODES] = {0};
    for (unsigned op = 0; op < CT_OPCODES; op++)
        least[op] = UINT_MAX;
    ct_chip *chip = open_settled_rtl();
    ct_script *script = malloc(sizeof *script);
    ct_stimulus stimulus;
    ct_stimulus_start(&stimulus, 1, false, script);
    stimulus.searches = stimulus.hinted = false; /* for the most of the other commands */
    while (script->count < CT_MAX_STEPS)
        ct_stimulus_extend(&stimulus);
    for (const ct_step *step = script->steps; step < script->steps + script->count; step++) {
        const duration taken = time_command(chip, step->op, step->data);
        const unsigned cycles =
            taken.cycles - ct_opcodes[step->op].adds_responses * taken.responses;
        least[step->op] = cycles < least[step->op] ? cycles : least[step->op];
        most[step->op] = cycles > most[step->op] ? cycles : most[step->op];
    }
    for (unsigned op = 0; op < CT_OPCODES; op++) {
        const ct_opcode *opcode = &ct_opcodes[op];
        if (opcode->name)
            cr_expect(least[op] == opcode->least_cycles &&
                          (opcode->unbounded || most[op] == opcode->most_cycles),
                      "%s took %u to %u cycles", opcode->name, least[op], most[op]);
    }
    free(script);
    ct_chip_close(chip);
}

Test(timing, perft_takes_under_three_cycles_a_position_on_the_last_ply_played) {
    enum { POSITIONS = 8902 };
    ct_chip *chip = open_settled_rtl();
    const unsigned cycles = time_command(chip, CHIP_OP_PERFT, 4).cycles;
    cr_assert(cycles >= 2 * POSITIONS && cycles < 3 * POSITIONS, "%u cycles", cycles);
    ct_chip_close(chip);
}

Test(timing, a_walk_takes_about_ten_cycles_a_move) {
    enum { MOVES = 20 + 400 + 8902 };
    ct_chip *chip = open_settled_rtl();
    const unsigned cycles = time_command(chip, CHIP_OP_WALK, 3).cycles;
    cr_assert(cycles > 9 * MOVES && cycles < 11 * MOVES, "%u cycles", cycles);
    ct_chip_close(chip);
}

Test(timing, a_search_takes_seven_or_eight_cycles_a_node_once_its_table_is_clear) {
    const uint64_t wide = (uint16_t)-INT16_MAX | (uint64_t)INT16_MAX << CHIP_SEARCH_BETA |
                          UINT64_C(1) << CHIP_SEARCH_HINTS | UINT64_C(1) << CHIP_SEARCH_PRUNES;
    ct_chip *chip = open_settled_rtl();
    for (uint64_t address = 0; address < CT_TERM_ADDRESS; address++) {
        const ct_weight weight = ct_lean_weights()->at[address];
        time_command(chip, CHIP_OP_SET_WEIGHT,
                     address << CHIP_WEIGHT_ADDRESS | (uint16_t)weight.middlegame |
                         (uint64_t)(uint16_t)weight.endgame << CHIP_WEIGHT_ENDGAME);
    }
    cr_assert_eq(time_command(chip, CHIP_OP_SEARCH, wide).cycles / 64, 4096 / 64);
    const duration taken =
        time_command(chip, CHIP_OP_SEARCH, wide | UINT64_C(6) << CHIP_SEARCH_DEPTH);
    cr_assert(taken.cycles > 6 * taken.last_data && taken.cycles < 9 * taken.last_data,
              "%u cycles for %u nodes", taken.cycles, (unsigned)taken.last_data);
    ct_chip_close(chip);
}
