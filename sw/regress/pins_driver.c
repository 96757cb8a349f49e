#include "regress/driver.h"

#include "base/error.h"
#include "csim/harness/describe.h"
#include "csim/pins.h"
#include "regress/vectors.h"

enum {
    PATIENCE = 1024,      /* cycles in which a chip that owes an answer does nothing */
    LONGEST_WALK = 16384, /* then any PERFT is stopped, so that no script runs for ever */
    STOP_AGAIN = 64,      /* the first pulse may have come before the walk began */
    CYCLES_AFTER_END = 4, /* for the last change to be scanned */
    MOST_OPEN = 2         /* commands: one runs while the last response of another waits */
};

typedef struct {
    ct_command command;
    bool stopped;
} open_command;

typedef struct {
    const ct_play_options *options;
    ct_coverage *coverage;
    ct_outcome *outcome;
    ct_chip_outputs outputs;

    ct_step running; /* the latest that was taken; its timing rules the pins */
    ct_random random;
    unsigned age, idled, silence;
    open_command open[MOST_OPEN];
    unsigned open_count;
} driver;

static bool stop_is_due(const driver *d) {
    const unsigned first = d->running.stop ? d->running.stop : LONGEST_WALK;
    return d->age >= first && (d->age - first) % STOP_AGAIN == 0;
}

/* `next` may be NULL. */
static ct_chip_inputs choose_inputs(driver *d, const ct_step *next) {
    const uint64_t bits = ct_random_bits(&d->random);
    ct_chip_inputs inputs = {.rst = d->age == d->running.reset,
                             .rsp_ready = bits % CT_ALWAYS_STALLED >= d->running.stall,
                             .stop = stop_is_due(d)};
    const bool is_due = next && !d->running.reset && d->idled >= next->idle;
    const bool can_withdraw = !d->outputs.cmd_ready || inputs.rst;
    if (is_due && !(d->running.noise && can_withdraw)) {
        inputs.cmd_valid = true;
        inputs.cmd_op = next->op;
        inputs.cmd_data = next->data;
    } else if (d->running.noise) {
        inputs.cmd_valid = can_withdraw && (bits >> 8 & 1);
        inputs.cmd_op = (bits >> 16) % CT_OPCODES;
        inputs.cmd_data = ct_mix64(bits);
    }
    return inputs;
}

static void sample_pins(const driver *d, const ct_chip_inputs *inputs) {
    const int running = ct_cover_command(d->running.op);
    if (d->outputs.rsp_valid && !inputs->rsp_ready && d->open_count)
        ct_cover(d->coverage, CT_COVER_DISTURBANCE, ct_cover_command(d->open[0].command.op),
                 CT_BY_STALL, 0);
    if (d->outputs.cmd_ready)
        return;
    if (inputs->cmd_valid)
        ct_cover(d->coverage, CT_COVER_OFFERED_WHILE_BUSY, running,
                 ct_cover_command(inputs->cmd_op), 0);
    if (inputs->rst || inputs->stop)
        ct_cover(d->coverage, CT_COVER_DISTURBANCE, running, inputs->rst ? CT_BY_RESET : CT_BY_STOP,
                 0);
}

static void note_reset(driver *d) {
    if (d->options->referee)
        ct_referee_reset(d->options->referee);
    d->open_count = d->silence = 0;
    d->running.reset = 0;
}

static ct_finding refute(driver *d, const char *rule) {
    ct_error_set(&d->outcome->report, "%s", rule);
    return CT_REFUTED;
}

static ct_finding take_response(driver *d, const ct_chip_outputs *pins) {
    if (!d->open_count)
        return refute(d, "a response that no command asked for");
    const ct_response response = {pins->rsp_code, pins->rsp_last, pins->rsp_data};
    ct_referee *referee = d->options->referee;
    if (referee && ct_referee_check(referee, &d->open[0].command, d->open[0].stopped, &response,
                                    &d->outcome->report) != CT_OK)
        return CT_REFUTED;
    if (response.last) {
        d->open[0] = d->open[1];
        d->open_count--;
    }
    d->silence = 0;
    return CT_PASSED;
}

static ct_finding take_command(driver *d, const ct_step *step) {
    if (d->open_count == MOST_OPEN)
        return refute(d, "a command was taken while two were unanswered");
    if (d->outcome->steps++)
        ct_cover(d->coverage, CT_COVER_COMMAND_PAIR, ct_cover_command(d->running.op),
                 ct_cover_command(step->op), 0);
    d->open[d->open_count++] = (open_command){{step->op, step->data}, false};
    d->running = *step;
    d->random = (ct_random){step->noise};
    d->age = d->idled = d->silence = 0;
    return CT_PASSED;
}

static bool response_held(const ct_chip_outputs *before, const ct_chip_outputs *after) {
    return after->rsp_valid && after->rsp_code == before->rsp_code &&
           after->rsp_last == before->rsp_last && after->rsp_data == before->rsp_data;
}

static ct_finding watch_for_silence(driver *d, const ct_chip_outputs *before) {
    const open_command *oldest = &d->open[0];
    const bool may_walk_on =
        d->open_count && oldest->command.op == CHIP_OP_PERFT && !oldest->stopped;
    const bool owes_nothing = !d->open_count && before->cmd_ready;
    if (may_walk_on || owes_nothing || before->rsp_valid || ++d->silence < PATIENCE)
        return CT_PASSED;
    const char *name = ct_chip_op_name(d->running.op);
    ct_error_set(&d->outcome->report, "time-out: the chip did nothing for %d cycles after %s",
                 PATIENCE, name && d->open_count ? name : "its last response");
    return CT_TIMED_OUT;
}

/* Follows the two handshakes across one edge. */
static ct_finding observe(driver *d, const ct_chip_inputs *inputs, const ct_chip_outputs *before,
                          const ct_step *next) {
    if (inputs->rst) {
        note_reset(d);
        return CT_PASSED;
    }
    if (inputs->stop && d->open_count && d->age > 1)
        d->open[d->open_count - 1].stopped = true;
    ct_finding finding = watch_for_silence(d, before);
    if (!finding && before->rsp_valid && inputs->rsp_ready)
        finding = take_response(d, before);
    else if (!finding && before->rsp_valid && !response_held(before, &d->outputs))
        finding = refute(d, "a response changed before it was taken");
    d->idled += before->cmd_ready;
    return !finding && next && inputs->cmd_valid && before->cmd_ready ? take_command(d, next)
                                                                      : finding;
}

static ct_finding run_cycle(driver *d, ct_chip *chip, const ct_chip_inputs *inputs,
                            const ct_step *next) {
    const ct_chip_outputs before = d->outputs;
    d->outcome->cycles++;
    if (chip->clock(chip, inputs, &d->outputs, &d->outcome->report) != CT_OK)
        return CT_SIDES_DIFFER;
    if (d->options->vectors)
        ct_write_vector(d->options->vectors, inputs, &d->outputs);
    return observe(d, inputs, &before, next);
}

void ct_play_on_pins(ct_chip *chip, const ct_play_options *options, ct_outcome *outcome) {
    driver d = {options, options->referee ? options->referee->coverage : NULL, .outcome = outcome};
    outcome->cycles = outcome->steps = 0;
    outcome->finding = run_cycle(&d, chip, &(ct_chip_inputs){.rst = true}, NULL);

    for (unsigned rest = 0;
         !outcome->finding && outcome->cycles < options->most_cycles && rest < CYCLES_AFTER_END;) {
        const ct_step *next = ct_step_at(options, outcome->steps);
        rest += !next && !d.open_count && !d.running.reset;
        d.age++;
        const ct_chip_inputs inputs = choose_inputs(&d, next);
        if (d.coverage)
            sample_pins(&d, &inputs);
        outcome->finding = run_cycle(&d, chip, &inputs, next);
    }
}
