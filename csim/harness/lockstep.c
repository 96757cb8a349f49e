/* The model and the RTL under one clock, compared after every edge. */
#include "csim/fail.h"
#include "csim/harness/describe.h"
#include "csim/harness/signals.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { HISTORY_LENGTH = 8, MOST_ROWS = 16, NAME_COLUMN = 30, VALUE_COLUMN = 22 };

typedef struct {
    ct_chip pins;
    ct_chip *model, *rtl;
    bool was_reset; /* before that, the RTL's registers may hold anything */
    bool cmd_ready;
    uint64_t cycles, events;
    struct event {
        uint64_t cycle;
        ct_chip_inputs inputs;
    } latest[HISTORY_LENGTH]; /* resets and accepted commands, in a ring */
} lockstep;

/* ---- The report of a mismatch ---- */

static void draw_planes(FILE *out, uint64_t of_model, uint64_t of_rtl) {
    const uint64_t planes[] = {of_model, of_rtl, of_model ^ of_rtl};
    fprintf(out, "\n    %-20s%-20s%s\n", "model", "rtl", "difference");
    for (int rank = 7; rank >= 0; rank--)
        for (int i = 0; i < 3; i++) {
            fprintf(out, "  %d", rank + 1);
            for (int file = 0; file < 8; file++)
                fputs(planes[i] >> (8 * rank + file) & 1 ? " X" : " .", out);
            fputc(i < 2 ? ' ' : '\n', out);
        }
    fputs("    a b c d e f g h     a b c d e f g h     a b c d e f g h\n\n", out);
}

static void print_row(FILE *out, const ct_field *field, uint64_t of_model, uint64_t of_rtl) {
    fprintf(out, "  %-*s", NAME_COLUMN, field->name);
    const long start = ftell(out);
    ct_describe_field(out, field, of_model);
    fprintf(out, "%*s", (int)(VALUE_COLUMN - (ftell(out) - start)), "");
    ct_describe_field(out, field, of_rtl);
    fputc('\n', out);
}

/* A row for each field that differs, and one for the whole word if no field holds the difference.
 */
static unsigned print_rows(FILE *out, ct_field field, uint64_t of_model, uint64_t of_rtl) {
    unsigned rows = 0;
    ct_field whole = {.form = "hex", .width = 64};
    memcpy(whole.name, field.signal, sizeof field.signal);
    do {
        if (ct_field_bits(&field, of_model ^ of_rtl)) {
            print_row(out, &field, of_model, of_rtl);
            rows++;
        }
    } while (ct_next_field(&field));
    if (!rows)
        print_row(out, &whole, of_model, of_rtl);
    return rows ? rows : 1;
}

static void print_differences(FILE *out, const lockstep *pair, const uint64_t *model,
                              const uint64_t *rtl) {
    unsigned first = 0, rows = 0, more = 0;
    while (model[first] == rtl[first])
        first++;
    const ct_field cause = ct_first_field(pair->model, first);
    fprintf(out, "%s\n  %*s%-*s%s\n", cause.signal, NAME_COLUMN, "", VALUE_COLUMN, "model", "rtl");
    for (unsigned signal = first; signal < CT_SIGNALS; signal++) {
        if (model[signal] == rtl[signal])
            continue;
        if (rows < MOST_ROWS || signal >= CHIP_PROBES)
            rows +=
                print_rows(out, ct_first_field(pair->model, signal), model[signal], rtl[signal]);
        else
            more++;
    }
    if (more)
        fprintf(out, "  and %u more inner signals\n", more);
    if (cause.is_plane)
        draw_planes(out, model[first], rtl[first]);
}

static void print_history(FILE *out, const lockstep *pair) {
    fputs("\n  last commands:", out);
    const uint64_t oldest = pair->events > HISTORY_LENGTH ? pair->events - HISTORY_LENGTH : 0;
    for (uint64_t i = oldest; i < pair->events; i++) {
        const struct event *event = &pair->latest[i % HISTORY_LENGTH];
        fprintf(out, "\n    cycle %" PRIu64 ": ", event->cycle);
        if (event->inputs.rst)
            fputs("reset", out);
        else
            ct_describe_command(out, event->inputs.cmd_op, event->inputs.cmd_data);
    }
}

/* `inside` is the model's probes. */
static ct_status report_mismatch(const lockstep *pair, const ct_signals *model,
                                 const ct_signals *rtl, const uint64_t *inside, ct_error *error) {
    if (!error)
        return CT_DIFFERENCE;
    *error = (ct_error){"lock-step mismatch"};
    FILE *out = fmemopen(error->message, sizeof error->message - 1, "a");
    if (!out)
        return CT_DIFFERENCE;
    fprintf(out, " in cycle %" PRIu64 ": ", pair->cycles);
    print_differences(out, pair, model->words, rtl->words);
    fputs("  FEN, as the model has it: ", out);
    ct_describe_board(out, inside + CHIP_PLANE_KIND0);
    print_history(out, pair);
    fclose(out);
    return CT_DIFFERENCE;
}

static __attribute__((cold)) ct_status report_now(const lockstep *pair,
                                                  const ct_chip_outputs *of_model,
                                                  const ct_chip_outputs *of_rtl, ct_error *error) {
    const uint64_t *inside = pair->model->probe(pair->model);
    const bool probed = pair->rtl->probe;
    const ct_signals model = ct_signals_of(probed ? inside : NULL, of_model),
                     rtl = ct_signals_of(probed ? pair->rtl->probe(pair->rtl) : NULL, of_rtl);
    return report_mismatch(pair, &model, &rtl, inside, error);
}

/* The outputs were the same then. */
static __attribute__((cold)) ct_status report_earlier(const lockstep *pair, const uint64_t *inside,
                                                      ct_error *error) {
    const ct_chip_outputs same = {0};
    const ct_signals model = ct_signals_of(inside, &same),
                     rtl = ct_signals_of(pair->rtl->earlier_probes, &same);
    return report_mismatch(pair, &model, &rtl, inside, error);
}

/* ---- The pair as a chip ---- */

static bool same_outputs(const ct_chip_outputs *a, const ct_chip_outputs *b) {
    return a->cmd_ready == b->cmd_ready && a->rsp_valid == b->rsp_valid &&
           a->rsp_last == b->rsp_last && a->rsp_code == b->rsp_code && a->rsp_data == b->rsp_data &&
           a->nodes == b->nodes;
}

/* Two words at a time and without a branch, which takes half of memcmp()'s time. */
static bool same_probes(const uint64_t *a, const uint64_t *b) {
    typedef uint64_t two_words __attribute__((vector_size(16), aligned(8), may_alias));
    two_words differences = {a[CHIP_PROBES - 1] ^ b[CHIP_PROBES - 1], 0};
#pragma GCC unroll 32
    for (unsigned probe = 0; probe + 1 < CHIP_PROBES; probe += 2)
        differences |= *(const two_words *)(a + probe) ^ *(const two_words *)(b + probe);
    return !(differences[0] | differences[1]);
}

static void note_cycle(lockstep *pair, const ct_chip_inputs *inputs, bool cmd_ready) {
    pair->cycles++;
    if (inputs->rst || (pair->cmd_ready && inputs->cmd_valid)) {
        pair->latest[pair->events++ % HISTORY_LENGTH] = (struct event){pair->cycles, *inputs};
        pair->was_reset |= inputs->rst;
    }
    pair->cmd_ready = cmd_ready;
}

/* Where the RTL has earlier probes, each cycle's are compared in the next. */
static ct_status clock_both(ct_chip *chip, const ct_chip_inputs *inputs, ct_chip_outputs *outputs,
                            ct_error *error) {
    lockstep *pair = (lockstep *)chip;
    ct_chip *model = pair->model, *rtl = pair->rtl;
    const bool lags = rtl->probe && rtl->earlier_probes;
    const uint64_t *earlier = lags && pair->was_reset ? model->probe(model) : NULL;
    ct_chip_outputs of_model;
    ct_status status = rtl->clock(rtl, inputs, outputs, error);
    if (status == CT_OK)
        status = model->clock(model, inputs, &of_model, error);
    if (status != CT_OK)
        return status;
    if (earlier && !same_probes(earlier, rtl->earlier_probes))
        status = report_earlier(pair, earlier, error);
    note_cycle(pair, inputs, outputs->cmd_ready);
    if (status != CT_OK || !pair->was_reset)
        return status;
    const bool same = same_outputs(&of_model, outputs) &&
                      (lags || !rtl->probe || same_probes(model->probe(model), rtl->probe(rtl)));
    return same ? CT_OK : report_now(pair, &of_model, outputs, error);
}

static const uint64_t *probe_model(ct_chip *chip) {
    ct_chip *model = ((lockstep *)chip)->model;
    return model->probe(model);
}

static void close_both(ct_chip *chip) {
    ct_chip_close(((lockstep *)chip)->model);
    ct_chip_close(((lockstep *)chip)->rtl);
    free(chip);
}

ct_status ct_chip_open_lockstep(ct_chip *model, ct_chip *rtl, ct_chip **chip, ct_error *error) {
    lockstep *pair = malloc(sizeof *pair);
    if (!pair) {
        ct_chip_close(model);
        ct_chip_close(rtl);
        return CT_CHIP_OUT_OF_MEMORY(error);
    }
    *pair = (lockstep){{clock_both, probe_model, close_both, NULL}, .model = model, .rtl = rtl};
    *chip = &pair->pins;
    return CT_OK;
}
