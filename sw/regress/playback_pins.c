#include "regress/playback.h"

#include "base/error.h"
#include "csim/harness/describe.h"
#include "csim/pins.h"
#include "regress/response_check.h"

#include <inttypes.h>

enum {
    PATIENCE = 1024,      /* cycles in which a chip that owes an answer does nothing */
    LONGEST_WALK = 16384, /* then any command is stopped, so that no script runs for ever */
    STOP_AGAIN = 64,      /* the first pulse may have come before the walk began */
    CYCLES_AFTER_END = 4, /* for the last change to be scanned */
    MOST_OPEN = 2         /* commands: one runs while the last response of another waits */
};

typedef struct {
    const ct_playback *options;
    ct_coverage *coverage;
    ct_outcome *outcome;
    ct_chip_outputs outputs;

    ct_step running; /* the latest that was taken; its timing rules the pins */
    ct_random random;
    uint8_t bin_of[CT_OPCODES]; /* a command's place on a coverage axis */
    uint64_t age, next_stop;
    unsigned idled, silence;
    uint32_t hold, waited; /* cycles that the response must still wait, and has waited */
    ct_exchange open[MOST_OPEN];
    unsigned open_count;
} player;

/* `next` may be NULL. */
static ct_chip_inputs choose_inputs(player *p, const ct_step *next) {
    const uint64_t bits = ct_random_bits(&p->random);
    ct_chip_inputs inputs = {.rst = p->age == p->running.reset,
                             .rsp_ready = bits % CT_ALWAYS_STALLED >= p->running.stall,
                             .stop = p->age == p->next_stop};
    if (inputs.stop)
        p->next_stop += STOP_AGAIN;
    if (p->hold && p->outputs.rsp_valid) {
        p->hold--;
        inputs.rsp_ready = false;
    }
    const bool is_due = next && !p->running.reset && p->idled >= next->idle;
    const bool can_withdraw = !p->outputs.cmd_ready || inputs.rst;
    if (is_due && !(p->running.noise && can_withdraw)) {
        inputs.cmd_valid = true;
        inputs.cmd_op = next->op;
        inputs.cmd_data = next->data;
    } else if (p->running.noise) {
        inputs.cmd_valid = can_withdraw & bits >> 8;
        inputs.cmd_op = (bits >> 16) % CT_OPCODES;
        inputs.cmd_data = ct_mix64(bits);
    }
    return inputs;
}

static void sample_pins(const player *p, const ct_chip_inputs *inputs) {
    const int running = p->bin_of[p->running.op];
    if (p->outputs.rsp_valid && !inputs->rsp_ready && p->open_count)
        ct_cover(p->coverage, CT_COVER_DISTURBANCE, p->bin_of[p->open[0].command.op], CT_BY_STALL,
                 0);
    if (p->outputs.cmd_ready)
        return;
    ct_cover_offer(p->coverage, running, p->bin_of[inputs->cmd_op], inputs->cmd_valid);
    if (!inputs->rst && !inputs->stop)
        return;
    const ct_disturbance by = inputs->rst ? CT_BY_RESET : CT_BY_STOP;
    ct_cover(p->coverage, CT_COVER_DISTURBANCE, running, (int)by, 0);
    /* Until the search has begun, the count is an earlier command's. */
    if (running == CHIP_OP_SEARCH && p->age > 2 && p->outputs.nodes)
        ct_cover(p->coverage, CT_COVER_SEARCH_DISTURBED, (int)by, 0, 0);
}

static void note_reset(player *p) {
    if (p->options->reference)
        ct_reference_reset(p->options->reference);
    p->open_count = p->silence = p->hold = p->waited = 0;
    p->running.reset = 0;
}

static void note_stop(ct_exchange *exchange) {
    if (!exchange->stopped)
        exchange->stopped_at = exchange->index;
    exchange->stopped = true;
}

static ct_response response_on(const ct_chip_outputs *pins) {
    return (ct_response){pins->rsp_code, pins->rsp_last, pins->rsp_data};
}

/* Reports a broken rule of the handshake, with the pins round the edge and the open commands. */
static __attribute__((cold)) ct_finding complain(player *p, ct_finding finding, const char *rule,
                                                 const ct_chip_outputs *before) {
    FILE *out = ct_begin_report(&p->outcome->report);
    if (!out)
        return finding;
    fprintf(out, "%s, in cycle %" PRIu64, rule, p->outcome->cycles);
    const unsigned op = p->open_count ? p->open[0].command.op : CT_UNDEFINED_OPCODE;
    const ct_chip_outputs *const pins[] = {before, &p->outputs};
    for (int i = 0; i < 2; i++) {
        const char *label = i ? "after" : "before";
        if (pins[i]->rsp_valid)
            ct_describe_response(out, label, op, response_on(pins[i]));
        else
            fprintf(out, "\n  %-8s no response", label);
        fprintf(out, "; cmd_ready_o %d", pins[i]->cmd_ready);
    }
    for (unsigned i = 0; i < p->open_count; i++) {
        fputs("\n  owed to  ", out);
        ct_describe_command(out, p->open[i].command.op, p->open[i].command.data);
        fprintf(out, ", after %" PRIu64 " responses", p->open[i].index);
    }
    fclose(out);
    return finding;
}

static __attribute__((cold)) ct_finding complain_after(player *p, ct_finding finding,
                                                       const char *rule, unsigned cycles,
                                                       const ct_chip_outputs *before) {
    char text[100];
    snprintf(text, sizeof text, "%s %u cycles", rule, cycles);
    return complain(p, finding, text, before);
}

static void sample_wait(const player *p) {
    enum { SHORTEST = 16, RANGES = 4 };
    int range = -1;
    for (uint32_t waited = p->waited; waited >= SHORTEST && range < RANGES - 1; waited /= 4)
        range++;
    if (range >= 0)
        ct_cover(p->coverage, CT_COVER_LONG_STALL, range, 0, 0);
}

static ct_finding take_response(player *p, const ct_chip_outputs *pins) {
    if (!p->open_count)
        return complain(p, CT_WRONG_ANSWER, "a response that no command asked for", pins);
    const ct_response response = response_on(pins);
    sample_wait(p);
    p->open[0].cycles = p->outcome->cycles;
    ct_reference *reference = p->options->reference;
    if (reference &&
        ct_check_response(reference, &p->open[0], response, &p->outcome->report) != CT_OK)
        return CT_WRONG_ANSWER;
    if (response.last) {
        p->open[0] = p->open[1];
        p->open_count--;
    }
    p->silence = p->waited = 0;
    return CT_PASSED;
}

static ct_finding take_command(player *p, const ct_step *step, const ct_chip_outputs *before) {
    if (p->open_count == MOST_OPEN)
        return complain(p, CT_WRONG_ANSWER, "a command was taken while two were unanswered",
                        before);
    if (p->outcome->steps++)
        ct_cover(p->coverage, CT_COVER_COMMAND_PAIR, p->bin_of[p->running.op], p->bin_of[step->op],
                 0);
    p->open[p->open_count++] = (ct_exchange){.command = {step->op, step->data}};
    p->running = *step;
    p->next_stop = step->stop ? step->stop : LONGEST_WALK;
    if (step->hold)
        p->hold = step->hold;
    p->random = (ct_random){step->noise};
    p->age = p->idled = p->silence = 0;
    return CT_PASSED;
}

static bool response_held(const ct_chip_outputs *before, const ct_chip_outputs *after) {
    return after->rsp_valid && after->rsp_code == before->rsp_code &&
           after->rsp_last == before->rsp_last && after->rsp_data == before->rsp_data;
}

/* Only for a cycle without a response. */
static ct_finding watch_for_silence(player *p, const ct_chip_outputs *before) {
    const ct_exchange *oldest = &p->open[0];
    const bool may_be_silent = p->open_count
                                   ? ct_opcodes[oldest->command.op].unbounded && !oldest->stopped
                                   : before->cmd_ready;
    /* Nothing stops a search while it clears its table. */
    if (may_be_silent || ++p->silence < PATIENCE ||
        (p->running.op == CHIP_OP_SEARCH && p->silence < PATIENCE + (1 << CHIP_TABLE_INDEX_BITS)))
        return CT_PASSED;
    return complain_after(p, CT_TIMED_OUT, "time-out: the chip did nothing for", p->silence,
                          before);
}

static ct_finding watch_waiting_response(player *p, const ct_chip_outputs *before) {
    p->waited++;
    if (response_held(before, &p->outputs))
        return CT_PASSED;
    return complain_after(p, CT_WRONG_ANSWER, "a response changed before it was taken, after",
                          p->waited, before);
}

/* Follows the two handshakes across one edge. */
static ct_finding observe(player *p, const ct_chip_inputs *inputs, const ct_chip_outputs *before,
                          const ct_step *next) {
    if (inputs->rst) {
        note_reset(p);
        return CT_PASSED;
    }
    if (inputs->stop && p->open_count && p->age > 1)
        note_stop(&p->open[p->open_count - 1]);
    const ct_finding finding = !before->rsp_valid  ? watch_for_silence(p, before)
                               : inputs->rsp_ready ? take_response(p, before)
                                                   : watch_waiting_response(p, before);
    if (finding || !before->cmd_ready)
        return finding;
    p->idled++;
    return next && inputs->cmd_valid ? take_command(p, next, before) : CT_PASSED;
}

void ct_play_on_pins(ct_chip *chip, const ct_playback *options, ct_outcome *outcome) {
    player p = {options, options->reference ? options->reference->coverage : NULL,
                .outcome = outcome, .next_stop = LONGEST_WALK};
    for (unsigned op = 0; op < CT_OPCODES; op++)
        p.bin_of[op] = (uint8_t)ct_cover_command(op);
    outcome->cycles = outcome->steps = 0;
    const ct_step *next = NULL;
    ct_chip_inputs inputs = {.rst = true};
    for (unsigned rest = 0;;) {
        const ct_chip_outputs before = p.outputs;
        outcome->cycles++;
        if (chip->clock(chip, &inputs, &p.outputs, &outcome->report) != CT_OK) {
            outcome->finding = CT_SIDES_DIFFER;
            return;
        }
        if (options->record)
            options->record(options->context, &inputs, &p.outputs);
        outcome->finding = observe(&p, &inputs, &before, next);
        if (outcome->finding || outcome->cycles >= options->most_cycles || rest == CYCLES_AFTER_END)
            return;
        if (!next || before.cmd_ready)
            next = ct_step_at(options, outcome->steps);
        if (!next)
            rest += !p.open_count && !p.running.reset;
        p.age++;
        inputs = choose_inputs(&p, next);
        if (p.coverage)
            sample_pins(&p, &inputs);
    }
}
