#include "regress/waveform.h"

#include "base/error.h"
#include "csim/harness/signals.h"

#include <ctype.h>
#include <inttypes.h>

enum {
    CYCLES_BEFORE = 200,
    CYCLES_AFTER = 1100, /* long enough to show a time-out */
    CYCLES_IN_VIEW = 4,  /* before the failure */
    CYCLE_NS = 10
};

/* ---- The two sides as one chip, which runs on after they differ ---- */

typedef struct {
    ct_chip pins;
    ct_chip *model;
    ct_traced_chip traced;
    bool pins_only, differed;
    uint64_t cycles;       /* until they differed */
    ct_signals difference; /* the bits that differed first */
} traced_pair;

static ct_status clock_pair(ct_chip *chip, const ct_chip_inputs *inputs, ct_chip_outputs *outputs,
                            ct_error *error) {
    traced_pair *pair = (traced_pair *)chip;
    ct_chip *rtl = pair->traced.chip;
    ct_chip_outputs of_model;
    CT_TRY(ct_chip_clock(pair->model, inputs, &of_model, error));
    const ct_signals model = ct_signals_of(pair->model->probe(pair->model), &of_model);
    ct_show_model(&pair->traced, model.words);
    CT_TRY(ct_chip_clock(rtl, inputs, outputs, error));
    if (pair->differed)
        return CT_OK;
    pair->cycles++;
    const bool probed = rtl->probe && !pair->pins_only;
    pair->difference = ct_signals_of(probed ? rtl->probe(rtl) : model.words, outputs);
    for (unsigned signal = 0; signal < CT_SIGNALS; signal++) {
        pair->difference.words[signal] ^= model.words[signal];
        pair->differed |= pair->difference.words[signal] != 0;
    }
    return CT_OK;
}

/* ---- GTKWave's save file ---- */

static void show_heading(FILE *view, const char *heading) {
    fprintf(view, "@200\n-%s\n", heading);
}

static void show_field(FILE *view, const ct_field *field, bool both_sides) {
    enum { HEX = 0x22, DECIMAL = 0x24, SIGNED = 0x420, ASCII = 0x820, ASCII_BITS = 96 };
    const char *form = field->form;
    const bool text =
        isupper((unsigned char)*form) || !strcmp(form, "square") || !strcmp(form, "move");
    fprintf(view, "@%x\n", text ? ASCII : !strcmp(form, "signed") ? SIGNED : *form ? HEX : DECIMAL);
    for (int side = 0; side <= both_sides; side++) {
        fprintf(view, "chiptest_compared.beside.%s_%s", field->name, side ? "rtl" : "model");
        if (field->width > 1)
            fprintf(view, "[%u:0]", (text ? ASCII_BITS : field->width) - 1);
        fputc('\n', view);
    }
}

/* The fields that have any of these bits. */
static void show_signal(FILE *view, const traced_pair *pair, unsigned signal, uint64_t bits) {
    ct_field field = ct_first_field(pair->model, signal);
    do {
        if (ct_field_bits(&field, bits))
            show_field(view, &field, signal >= CHIP_PROBES || !pair->pins_only);
    } while (ct_next_field(&field));
}

static void write_view(FILE *view, const traced_pair *pair, uint64_t cycle) {
    static const char *const inputs[] = {
        "clk_i",       "rst_i", "cmd_valid_i", "cmd_op_i[4:0]", "cmd_data_i[63:0]",
        "rsp_ready_i", "stop_i"};
    static const unsigned states[] = {CHIP_VALUE_OP, CHIP_VALUE_CONTROL, CHIP_VALUE_PHASE,
                                      CHIP_VALUE_PLY};
    fprintf(view,
            "[timestart] %" PRIu64 "\n[size] 1600 900\n[signals_width] 460\n*-4.5 %" PRIu64 "\n",
            (cycle > CYCLES_IN_VIEW ? cycle - CYCLES_IN_VIEW : 0) * CYCLE_NS, cycle * CYCLE_NS);
    if (pair->differed)
        show_heading(view, "The first to differ");
    for (unsigned signal = 0; signal < CT_SIGNALS; signal++)
        show_signal(view, pair, signal, pair->difference.words[signal]);
    show_heading(view, "Inputs");
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++)
        fprintf(view, "@22\nchiptest_compared.%s\n", inputs[i]);
    show_heading(view, "Outputs");
    for (unsigned signal = CHIP_PROBES; signal < CT_SIGNALS; signal++)
        show_signal(view, pair, signal, UINT64_MAX);
    show_heading(view, "States");
    for (size_t i = 0; i < sizeof states / sizeof *states; i++)
        show_signal(view, pair, states[i], UINT64_MAX);
}

ct_status ct_write_waveform(const ct_testbench *bench, const ct_script *script, uint64_t cycle,
                            FILE *waveform, FILE *view, ct_error *error) {
    const ct_trace_options window = {
        waveform, .first_cycle = cycle > CYCLES_BEFORE ? cycle - CYCLES_BEFORE : 0,
        .last_cycle = cycle + CYCLES_AFTER, .power_up_seed = script->power_up_seed};
    traced_pair pair = {{.clock = clock_pair}, .pins_only = bench->pins_only};
    CT_TRY(ct_testbench_open_side(bench, CT_SIDE_MODEL, 0, &pair.model, error));
    ct_status status = ct_chip_open_faulty_traced(bench->fault, &window, &pair.traced, error);
    if (status == CT_OK) {
        ct_outcome outcome;
        ct_play_on_pins(&pair.pins, &(ct_playback){script, .most_cycles = window.last_cycle},
                        &outcome);
        status = pair.traced.finish(pair.traced.chip, error);
        write_view(view, &pair,
                   pair.differed && pair.cycles >= window.first_cycle ? pair.cycles : cycle);
        ct_chip_close(pair.traced.chip);
    }
    ct_chip_close(pair.model);
    return status;
}
