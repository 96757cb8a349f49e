#include "regress/driver.h"

#include "base/error.h"
#include "csim/harness/describe.h"

#include <inttypes.h>

typedef struct {
    ct_response responses[CT_MAX_MOVES + 1];
    size_t count;
} answers;

static ct_status ask(ct_link *link, const ct_command *command, answers *given, ct_error *error) {
    ct_batch batch = {command, 1, given->responses, CT_MAX_MOVES + 1, 0};
    CT_TRY(link->exchange(link, &batch, error));
    given->count = batch.response_count;
    return CT_OK;
}

/* Each list ends with its one last response, so lists of different lengths differ before then. */
static ct_finding compare(const ct_command *command, const answers *model, const answers *chip,
                          ct_error *report) {
    for (size_t i = 0; i < model->count && i < chip->count; i++) {
        const ct_response *ours = &model->responses[i], *theirs = &chip->responses[i];
        if (ours->code == theirs->code && ours->last == theirs->last && ours->data == theirs->data)
            continue;
        const char *name = ct_chip_op_name(command->op);
        ct_error_set(report,
                     "mismatch in response %zu to %s\n  model code %u, last %d, data 0x%" PRIx64
                     "\n  rtl   code %u, last %d, data 0x%" PRIx64,
                     i + 1, name ? name : "a meaningless command", ours->code, ours->last,
                     ours->data, theirs->code, theirs->last, theirs->data);
        return CT_SIDES_DIFFER;
    }
    return CT_PASSED;
}

ct_status ct_play_on_links(ct_link *first, ct_link *second, const ct_play_options *options,
                           ct_outcome *outcome, ct_error *error) {
    outcome->finding = CT_PASSED;
    outcome->cycles = outcome->steps = 0;
    while (!outcome->finding && outcome->cycles < options->most_cycles) {
        const ct_step *step = ct_step_at(options, outcome->steps);
        if (!step)
            break;
        const ct_command command = {step->op, step->data};
        answers of_first, of_second;
        outcome->steps++;
        CT_TRY(ask(first, &command, &of_first, error));
        outcome->cycles = first->cycles(first);
        if (second) {
            CT_TRY(ask(second, &command, &of_second, error));
            outcome->finding = compare(&command, &of_first, &of_second, &outcome->report);
        }
        for (size_t i = 0; i < of_first.count && !outcome->finding; i++)
            if (ct_referee_check(options->referee, &command, false, &of_first.responses[i],
                                 &outcome->report) != CT_OK)
                outcome->finding = CT_REFUTED;
    }
    return CT_OK;
}
