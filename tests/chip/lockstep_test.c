/* Lock-step must notice a fault on either side, wherever it is. */
#include "backend/chip.h"
#include "base/random.h"
#include "csim/harness/describe.h"
#include "csim/pins.h"
#include "support/support.h"

#include <ctype.h>
#include <string.h>

enum { OUTPUTS = 6, FAULT_CYCLE = 40 };

typedef enum { WRONG_PROBE, WRONG_OUTPUT, LOST_MAN, SILENT } fault_kind;

/* A chip with one fault, which otherwise passes everything through. */
typedef struct {
    ct_chip pins;
    ct_chip *inner;
    fault_kind kind;
    unsigned signal, cycle;
    uint64_t probes[CHIP_PROBES];
} faulty_chip;

static ct_status clock_faulty(ct_chip *chip, const ct_chip_inputs *inputs, ct_chip_outputs *outputs,
                              ct_error *error) {
    faulty_chip *self = (faulty_chip *)chip;
    ct_chip_inputs seen = *inputs;
    if (self->kind == LOST_MAN && seen.cmd_op == CHIP_OP_LOAD_KIND0)
        seen.cmd_data &= ~(UINT64_C(1) << 8);
    CT_TRY(ct_chip_clock(self->inner, &seen, outputs, error));
    if (++self->cycle == FAULT_CYCLE && self->kind == WRONG_OUTPUT) {
        outputs->cmd_ready ^= self->signal == 0;
        outputs->rsp_valid ^= self->signal == 1;
        outputs->rsp_last ^= self->signal == 2;
        outputs->rsp_code ^= self->signal == 3;
        outputs->rsp_data ^= self->signal == 4;
        outputs->nodes ^= self->signal == 5;
    }
    if (self->kind == SILENT && self->cycle >= FAULT_CYCLE)
        outputs->rsp_valid = false;
    return CT_OK;
}

static const uint64_t *probe_faulty(ct_chip *chip) {
    faulty_chip *self = (faulty_chip *)chip;
    memcpy(self->probes, self->inner->probe(self->inner), sizeof self->probes);
    self->probes[self->signal] ^= self->cycle == FAULT_CYCLE && self->kind == WRONG_PROBE;
    return self->probes;
}

static void close_faulty(ct_chip *chip) {
    ct_chip_close(((faulty_chip *)chip)->inner);
}

static ct_status run_perft(ct_chip *chip, ct_error *error) {
    const ct_position kiwipete = position_of(KIWIPETE);
    ct_backend *backend;
    uint64_t nodes;
    CT_TRY(ct_pins_backend_open(chip, &backend, error));
    ct_status status = ct_backend_load(backend, &kiwipete, error);
    if (status == CT_OK)
        status = ct_backend_perft(backend, 2, true, &nodes, error);
    for (int round = 0; status == CT_OK && round < FAULT_CYCLE; round++)
        status = ct_backend_load(backend, &kiwipete, error);
    ct_backend_close(backend);
    return status;
}

/* Side 0 is the model, side 1 the RTL. */
static ct_status run_with_fault(int side, fault_kind kind, unsigned signal, ct_error *error) {
    ct_chip *sides[2], *pair;
    CT_TRY(ct_chip_open_model(NULL, &sides[0], error));
    CT_TRY(ct_chip_open_rtl(0, &sides[1], error));
    faulty_chip faulty = {
        {clock_faulty, probe_faulty, close_faulty, NULL}, sides[side], kind, .signal = signal};
    sides[side] = &faulty.pins;
    CT_TRY(ct_chip_open_lockstep(sides[0], sides[1], &pair, error));
    return run_perft(pair, error);
}

Test(lockstep, names_any_inner_signal_that_differs_for_one_cycle) {
    for (int side = 0; side < 2; side++)
        for (unsigned probe = 0; probe < CHIP_PROBES; probe++) {
            char name[64] = "";
            const char *capitals = strchr(ct_chip_probe_name(probe), '_') + 1;
            for (size_t i = 0; capitals[i]; i++)
                name[i] = (char)tolower(capitals[i]);
            ASSERT_FAILS(run_with_fault(side, WRONG_PROBE, probe, &error), CT_DIFFERENCE,
                         formatted("mismatch in cycle 40: %s\n", name));
        }
}

Test(lockstep, names_any_output_that_differs_for_one_cycle) {
    static const char *const names[OUTPUTS] = {"cmd_ready_o", "rsp_valid_o", "rsp_last_o",
                                               "rsp_code_o",  "rsp_data_o",  "nodes_o"};
    for (int side = 0; side < 2; side++)
        for (unsigned output = 0; output < OUTPUTS; output++)
            ASSERT_FAILS(run_with_fault(side, WRONG_OUTPUT, output, &error), CT_DIFFERENCE,
                         formatted("mismatch in cycle 40: %s\n", names[output]));
}

Test(lockstep, catches_a_side_that_loses_a_man) {
    for (int side = 0; side < 2; side++)
        ASSERT_FAILS(run_with_fault(side, LOST_MAN, 0, &error), CT_DIFFERENCE, "cycle 4: data");
}

Test(lockstep, the_report_draws_planes_and_gives_the_fen_and_the_commands) {
    ct_error report;
    cr_assert_eq(run_with_fault(1, WRONG_PROBE, CHIP_PLANE_SOURCES, &report), CT_DIFFERENCE);
    assert_contains(report.message, "model               rtl                 difference\n");
    assert_contains(report.message, "  1 X . . . . . . .\n");
    assert_contains(report.message, "FEN, as the model has it: r3k2r/p1ppqpb1/");
    assert_contains(report.message, "cycle 1: reset\n    cycle 2: INFO\n");
    assert_contains(report.message, "PERFT (0x2)");
}

Test(chip, one_that_stops_answering_is_a_time_out) {
    faulty_chip faulty = {{clock_faulty, probe_faulty, close_faulty, NULL}, .kind = SILENT};
    ct_backend *backend;
    unsigned moves;
    ASSERT_OK(ct_chip_open_model(NULL, &faulty.inner, &error));
    ASSERT_OK(ct_pins_backend_open(&faulty.pins, &backend, &error));
    faulty.cycle = FAULT_CYCLE;
    ASSERT_FAILS(ct_backend_count(backend, &moves, &error), CT_FAILED, "did not finish COUNT");
    ct_backend_close(backend);
}

/* Anything at the pins, from a random power-up state. `chiptest regress` aims much better. */
Test(lockstep, holds_under_random_inputs) {
    ct_chip *model, *rtl, *pair;
    ASSERT_OK(ct_chip_open_model(NULL, &model, &error));
    ASSERT_OK(ct_chip_open_rtl(7, &rtl, &error));
    ASSERT_OK(ct_chip_open_lockstep(model, rtl, &pair, &error));
    ct_random random = {7};
    for (int cycle = 0; cycle < 500000; cycle++) {
        ct_chip_inputs inputs = {.rst = cycle % 3000 == 0, .cmd_data = ct_random_bits(&random)};
        inputs.cmd_valid = ct_random_one_in(&random, 2);
        inputs.rsp_ready = !ct_random_one_in(&random, 4);
        inputs.stop = ct_random_one_in(&random, 50);
        inputs.cmd_op = (uint8_t)ct_random_below(&random, cycle % 3000 < 2000 ? 13 : 32);
        ct_chip_outputs outputs;
        ASSERT_OK(ct_chip_clock(pair, &inputs, &outputs, &error));
    }
    ct_chip_close(pair);
}
