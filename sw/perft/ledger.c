#include "perft/ledger.h"

#include <stdlib.h>

static ct_status enter(ct_perft_ledger *ledger, size_t unit, const ct_perft_tally *tally,
                       ct_error *error) {
    if (ledger->done[unit])
        return CT_OK;
    CT_TRY(ct_perft_add(&ledger->total, tally, error));
    ledger->divide[ledger->plan->units[unit].first_move] += tally->named.nodes;
    ledger->done[unit] = true;
    ledger->done_count++;
    return CT_OK;
}

static ct_status resume(ct_perft_ledger *ledger, ct_error *error) {
    CT_TRY(ct_checkpoint_open(&ledger->checkpoint, ledger->plan, ledger->options, error));
    for (bool found = true; found;) {
        size_t unit;
        ct_perft_tally tally;
        CT_TRY(ct_checkpoint_read(&ledger->checkpoint, &found, &unit, &tally, error));
        if (found)
            CT_TRY(enter(ledger, unit, &tally, error));
    }
    ledger->resumed_count = ledger->done_count;
    ledger->resumed_nodes = ledger->total.named.nodes;
    return CT_OK;
}

ct_status ct_perft_ledger_open(ct_perft_ledger *ledger, const ct_perft_plan *plan,
                               const ct_perft_options *options, ct_error *error) {
    *ledger = (ct_perft_ledger){.plan = plan, .options = options};
    ledger->done = calloc(plan->count + 1, sizeof *ledger->done);
    if (!ledger->done)
        return CT_OUT_OF_MEMORY(error);
    return options->checkpoint ? resume(ledger, error) : CT_OK;
}

static ct_status take(void *context, ct_perft_task *task, ct_error *error) {
    (void)error;
    ct_perft_ledger *ledger = context;
    const ct_perft_plan *plan = ledger->plan;
    *task = (ct_perft_task){0};
    while (ledger->next < plan->count && !task->position) {
        const size_t unit = ledger->next++;
        if (!ledger->done[unit])
            *task = (ct_perft_task){unit, &plan->units[unit].position, plan->unit_depth};
    }
    return CT_OK;
}

static ct_status deliver(void *context, size_t unit, const ct_perft_tally *tally, ct_error *error) {
    ct_perft_ledger *ledger = context;
    CT_TRY(enter(ledger, unit, tally, error));
    if (ledger->checkpoint.file)
        CT_TRY(ct_checkpoint_append(&ledger->checkpoint, unit, tally, error));
    /* Only this run's share tells the time that is left. */
    const ct_progress *progress = &ledger->options->progress;
    if (progress->report)
        progress->report(progress->context,
                         (double)(ledger->done_count - ledger->resumed_count) /
                             (double)(ledger->plan->count - ledger->resumed_count));
    return CT_OK;
}

ct_perft_exchange ct_perft_ledger_exchange(ct_perft_ledger *ledger) {
    return (ct_perft_exchange){take, deliver, ledger};
}

ct_status ct_perft_ledger_result(const ct_perft_ledger *ledger, ct_perft_result *result,
                                 ct_error *error) {
    const ct_perft_plan *plan = ledger->plan;
    if (ledger->done_count != plan->count)
        return CT_FAIL(error, CT_FAILED, "only %zu of the job's %zu units were counted",
                       ledger->done_count, plan->count);
    *result = (ct_perft_result){.counts = ledger->total.named,
                                .resumed_nodes = ledger->resumed_nodes,
                                .damaged_records = ledger->checkpoint.damaged_records};
    if (ledger->options->divide)
        result->moves = plan->moves;
    for (unsigned i = 0; i < result->moves.count; i++)
        result->divide[i] = plan->depth == 1 ? 1 : ledger->divide[i];
    return CT_OK;
}

void ct_perft_ledger_close(ct_perft_ledger *ledger) {
    ct_checkpoint_close(&ledger->checkpoint);
    free(ledger->done);
    ledger->done = NULL;
}
