#include "csim/harness/mismatch.h"

#include "csim/harness/describe.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { OUTPUTS = 6, SIGNALS = CHIP_PROBES + OUTPUTS };

typedef struct {
    const char *name;
    bool is_plane;
    uint64_t value;
} signal_value;

/* The probes come first, since a difference starts inside and reaches the pins later. */
static signal_value read_signal(const ct_chip_view *view, unsigned index) {
    if (index < CHIP_PROBES) {
        const char *name = ct_chip_probe_name(index);
        return (signal_value){strchr(name, '_') + 1, name[0] == 'P', view->probes[index]};
    }
    const ct_chip_outputs *pins = view->outputs;
    const signal_value outputs[OUTPUTS] = {
        {"cmd_ready_o", false, pins->cmd_ready}, {"rsp_valid_o", false, pins->rsp_valid},
        {"rsp_last_o", false, pins->rsp_last},   {"rsp_code_o", false, pins->rsp_code},
        {"rsp_data_o", false, pins->rsp_data},   {"nodes_o", false, pins->nodes}};
    return outputs[index - CHIP_PROBES];
}

static void print_name(FILE *out, const char *name) {
    for (; *name; name++)
        fputc(tolower((unsigned char)*name), out);
}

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

static void print_differences(FILE *out, const ct_chip_view *model, const ct_chip_view *rtl) {
    unsigned found = 0;
    for (unsigned index = 0; index < SIGNALS; index++) {
        const signal_value ours = read_signal(model, index), theirs = read_signal(rtl, index);
        if (ours.value == theirs.value)
            continue;
        if (found++) {
            fputs(found == 2 ? "  also different: " : ", ", out);
            print_name(out, ours.name);
            continue;
        }
        print_name(out, ours.name);
        fprintf(out, "\n  model 0x%" PRIx64 "\n  rtl   0x%" PRIx64 "\n", ours.value, theirs.value);
        if (ours.is_plane)
            draw_planes(out, ours.value, theirs.value);
    }
    if (found > 1)
        fputc('\n', out);
}

static void print_history(FILE *out, const ct_chip_history *history) {
    fputs("\n  last commands:", out);
    const uint64_t oldest =
        history->events > CT_HISTORY_LENGTH ? history->events - CT_HISTORY_LENGTH : 0;
    for (uint64_t i = oldest; i < history->events; i++) {
        const struct ct_chip_event *event = &history->latest[i % CT_HISTORY_LENGTH];
        fprintf(out, "\n    cycle %" PRIu64 ": ", event->cycle);
        if (event->inputs.rst)
            fputs("reset", out);
        else
            ct_describe_command(out, event->inputs.cmd_op, event->inputs.cmd_data);
    }
}

void ct_report_mismatch(const ct_chip_view *model, const ct_chip_view *rtl,
                        const ct_chip_history *history, ct_error *error) {
    if (!error)
        return;
    *error = (ct_error){"lock-step mismatch"};
    FILE *out = fmemopen(error->message, sizeof error->message - 1, "a");
    if (!out)
        return;
    fprintf(out, " in cycle %" PRIu64 ": ", history->cycles);
    print_differences(out, model, rtl);
    fputs("  FEN, as the model has it: ", out);
    ct_describe_board(out, model->probes + CHIP_PLANE_KIND0);
    print_history(out, history);
    fclose(out);
}
