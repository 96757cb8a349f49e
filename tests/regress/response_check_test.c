/* Faults that lock-step cannot see, because both sides would have them. */
#include "support/support.h"

#include "csim/pins.h"
#include "regress/playback.h"

#include <stdlib.h>

#define SHALLOW_SEARCH (UINT64_C(1) << CHIP_SEARCH_BETA | UINT64_C(2) << CHIP_SEARCH_DEPTH)

typedef enum {
    WRONG_DATA,
    NO_ANSWER,
    NEVER_READY,
    WRONG_CODE,
    ENDS_EARLY,
    ENDLESS,
    UNASKED
} fault_kind;

/* The model, with its pins tampered with while it runs one command. */
typedef struct {
    ct_chip pins;
    ct_chip *model;
    fault_kind kind;
    uint8_t op;
    bool ready, running, answering;
} tampered;

static ct_status clock_tampered(ct_chip *chip, const ct_chip_inputs *in, ct_chip_outputs *out,
                                ct_error *error) {
    tampered *t = (tampered *)chip;
    const bool taken = t->ready && in->cmd_valid;
    ct_chip_inputs seen = *in;
    seen.cmd_valid = taken;
    t->answering = t->running;
    if (taken && (t->kind == WRONG_DATA || !t->running))
        t->running = in->cmd_op == t->op;
    CT_TRY(ct_chip_clock(t->model, &seen, out, error));
    if (t->answering) {
        out->rsp_data ^= t->kind == WRONG_DATA;
        out->rsp_valid = (out->rsp_valid && t->kind != NO_ANSWER) || t->kind >= ENDLESS;
        out->rsp_last = (out->rsp_last || t->kind == ENDS_EARLY) && t->kind != ENDLESS;
        out->rsp_code ^= t->kind == WRONG_CODE ? CHIP_RSP_STOPPED : 0;
        out->cmd_ready &= t->kind != NEVER_READY;
    }
    t->ready = out->cmd_ready;
    return CT_OK;
}

static ct_outcome play(fault_kind kind, uint8_t op, uint64_t data) {
    tampered chip = {{.clock = clock_tampered}, .kind = kind, .op = op};
    ASSERT_OK(ct_chip_open_model(NULL, &chip.model, &error));
    ct_script *script = calloc(1, sizeof *script);
    if (kind >= WRONG_CODE && kind <= ENDLESS) /* no king, so that the reference has no opinion */
        ct_script_add(script, (ct_step){0, .op = CHIP_OP_LOAD_KIND2});
    ct_script_add(script, (ct_step){data, .op = op});
    if (kind == NEVER_READY)
        ct_script_add(script, (ct_step){.op = CHIP_OP_INFO});
    ct_reference reference;
    ct_outcome outcome;
    ASSERT_OK(ct_reference_open(&reference, &(ct_chip_config){0}, NULL, &error));
    ct_play_on_pins(&chip.pins,
                    &(ct_playback){script, .most_cycles = UINT64_MAX, .reference = &reference},
                    &outcome);
    ct_chip_close(chip.model);
    ct_reference_close(&reference);
    free(script);
    return outcome;
}

Test(response_check, one_wrong_bit_in_the_answer_to_any_command_is_caught) {
    for (unsigned op = 0; op < CT_OPCODES; op++) {
        if (op > CHIP_OP_LIMIT && !ct_reference_knows(op))
            continue;
        const ct_outcome outcome = play(WRONG_DATA, (uint8_t)op,
                                        op == CHIP_OP_SEARCH       ? SHALLOW_SEARCH
                                        : ct_opcodes[op].unbounded ? 2
                                                                   : 0);
        cr_assert_eq(outcome.finding, CT_WRONG_ANSWER, "opcode %u", op);
        assert_contains(outcome.report.message, "expected");
    }
}

static bool is_judged(ct_reference *reference, uint64_t options, bool stopped) {
    ct_response expected;
    const ct_exchange exchange = {{CHIP_OP_SEARCH, SHALLOW_SEARCH | options << CHIP_SEARCH_HINTS},
                                  {.code = CHIP_RSP_STOPPED},
                                  .stopped = stopped};
    return ct_reference_expects(reference, &exchange, &expected);
}

Test(response_check, after_a_stopped_search_the_hints_are_unknown_until_they_are_forgotten) {
    enum { HINTS = 1, FORGET = 4 };
    ct_reference reference;
    ASSERT_OK(ct_reference_open(&reference, &(ct_chip_config){0}, NULL, &error));
    cr_assert_not(is_judged(&reference, 0, true));
    cr_assert(is_judged(&reference, HINTS, false));
    cr_assert_not(is_judged(&reference, HINTS, true));
    cr_assert(is_judged(&reference, 0, false));
    cr_assert_not(is_judged(&reference, HINTS, false));
    cr_assert(is_judged(&reference, FORGET, false) && is_judged(&reference, HINTS, false));
    ct_reference_close(&reference);
}

Test(response_check, a_chip_that_stops_answering_times_out) {
    cr_assert_eq(play(NO_ANSWER, CHIP_OP_STATUS, 0).finding, CT_TIMED_OUT);
    cr_assert_eq(play(NO_ANSWER, CHIP_OP_PERFT, 1).finding, CT_TIMED_OUT);
    cr_assert_eq(play(NEVER_READY, CHIP_OP_STATUS, 0).finding, CT_TIMED_OUT);
}

Test(response_check, a_chip_that_keeps_talking_is_caught) {
    const ct_outcome endless = play(ENDLESS, CHIP_OP_LIST, 0), unasked = play(UNASKED, 0, 0);
    assert_contains(endless.report.message, "never end");
    assert_contains(unasked.report.message, "no command asked for, in cycle 5\n  before   OK 0x");
}

Test(response_check, the_definitions_hold_on_a_board_that_makes_no_sense) {
    const ct_outcome code = play(WRONG_CODE, CHIP_OP_COUNT, 0),
                     stop = play(WRONG_CODE, CHIP_OP_PERFT, 1),
                     early = play(ENDS_EARLY, CHIP_OP_READ, 0);
    assert_contains(code.report.message, "a code that its definition does not list");
    assert_contains(stop.report.message, "stop_i stayed low");
    assert_contains(early.report.message, "its defined number of responses");
    assert_contains(code.report.message, "given    STOPPED 0x0, count 0, the last\n  defined  OK,");
}
