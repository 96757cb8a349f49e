/* Checks a suite: each count is one task for the pool. */
#include "backend/traits.h"
#include "chess/position.h"
#include "perft/jobs.h"
#include "perft/suite/read.h"

#include <stdlib.h>

typedef struct {
    ct_suite_cases list;
    size_t next;
    double work, work_done;
    ct_progress progress;
    bool skips_chess960;
} suite_run;

static ct_status take(void *context, void *message, ct_error *error) {
    (void)error;
    suite_run *run = context;
    ct_perft_task *task = message;
    *task = (ct_perft_task){0};
    if (run->next < run->list.count) {
        const ct_suite_failure *next = &run->list.cases[run->next];
        *task = (ct_perft_task){true, next->depth, run->next++, next->position};
    }
    return CT_OK;
}

static ct_status deliver(void *context, const void *message, ct_error *error) {
    (void)error;
    suite_run *run = context;
    const ct_perft_report *report = message;
    run->list.cases[report->number].counted = report->tally.named.nodes;
    run->work_done += (double)run->list.cases[report->number].expected + 1;
    if (run->progress.report)
        run->progress.report(run->progress.context, run->work_done / run->work);
    return CT_OK;
}

static ct_status read_cases(suite_run *run, const ct_suite *suite, uint64_t *skipped,
                            ct_error *error) {
    CT_TRY(ct_suite_read(suite, &run->list, error));
    const uint64_t max_nodes = suite->max_nodes;
    const size_t all = run->list.count;
    run->list.count = 0;
    for (size_t i = 0; i < all; i++)
        if ((!max_nodes || run->list.cases[i].expected <= max_nodes) &&
            !(run->skips_chess960 && ct_needs_chess960(&run->list.cases[i].position))) {
            run->work += (double)run->list.cases[i].expected + 1;
            run->list.cases[run->list.count++] = run->list.cases[i];
        }
    *skipped = all - run->list.count;
    if (!run->list.count && run->skips_chess960)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "nothing to check: every count is too large or needs Chess960 castling");
    if (!run->list.count)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "nothing to check: every count of the suite is above %ju nodes",
                       (uintmax_t)max_nodes);
    return CT_OK;
}

static ct_status require_all_rules(const ct_backend *chip, ct_error *error) {
    if (chip && ct_backend_traits_of(chip).left_out & ~(unsigned)CT_RULE_CHESS960)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "a suite's counts need the rules that this design leaves out: "
                       "'compare --suite' checks it on the same positions");
    return CT_OK;
}

static void sum_up(const ct_suite *suite, const ct_suite_cases *list, ct_suite_result *result) {
    for (size_t i = 0; i < list->count; i++) {
        const ct_suite_failure *each = &list->cases[i];
        const bool passed = each->counted == each->expected;
        result->passed += passed;
        result->failed += !passed;
        result->nodes += each->counted;
        if (result->nodes > INT64_MAX)
            result->nodes = INT64_MAX;
        if (!passed && suite->on_failure)
            suite->on_failure(suite->context, each);
    }
}

ct_status ct_perft_suite_with(ct_perft_runner *runner, const ct_suite *suite,
                              const ct_perft_options *options, ct_suite_result *result,
                              ct_error *error) {
    suite_run run = {.progress = options->progress,
                     .skips_chess960 = ct_backend_is_design(&options->backend)};
    *result = (ct_suite_result){0};
    ct_status status = read_cases(&run, suite, &result->skipped, error);
    ct_perft_options plain = *options;
    plain.stats = false;
    ct_perft_pool pool = {0};
    if (status == CT_OK)
        status = ct_perft_pool_open(&pool, &plain, error);
    if (status == CT_OK)
        status = require_all_rules(pool.counter.chip, error);
    if (status == CT_OK)
        status = runner(&pool, &(ct_task_queue){take, deliver, &run}, error);
    result->board = ct_perft_pool_close(&pool);
    result->cycles = result->board.cycles;
    if (status == CT_OK)
        sum_up(suite, &run.list, result);
    free(run.list.cases);
    return status;
}

ct_status ct_perft_suite(const ct_suite *suite, const ct_perft_options *options,
                         ct_suite_result *result, ct_error *error) {
    return ct_perft_suite_with(ct_perft_pool_run, suite, options, result, error);
}
