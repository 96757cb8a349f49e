/* One perft job: hands out the plan's tasks that are not done, sums their counts, and keeps the
 * checkpoint and the progress report. */
#include "perft/checkpoint.h"
#include "perft/jobs.h"

#include <stdlib.h>

typedef struct {
    const ct_perft_options *options;
    ct_perft_plan plan;
    ct_checkpoint checkpoint;
    bool *pending; /* by a task's number */
    size_t numbers, task_count, handed_out, done_count;
    size_t units_done, units_resumed;          /* at the job's own depth */
    ct_perft_tally totals[CT_MAX_PERFT_DEPTH]; /* by level */
    uint64_t divide[CT_MAX_MOVES];
} perft_job;

static ct_status list_tasks(perft_job *job, ct_error *error) {
    job->numbers = job->plan.levels * ct_perft_plan_level_size(&job->plan);
    job->pending = malloc(job->numbers * sizeof *job->pending);
    if (!job->pending)
        return CT_OUT_OF_MEMORY(error);
    for (size_t number = 0; number < job->numbers; number++) {
        job->pending[number] = ct_perft_plan_task(&job->plan, number).exists;
        job->task_count += job->pending[number];
    }
    return CT_OK;
}

static ct_status add_task(void *context, const void *message, ct_error *error) {
    perft_job *job = context;
    const ct_perft_report *report = message;
    if (!job->pending[report->number])
        return CT_OK;
    const size_t level = report->number / ct_perft_plan_level_size(&job->plan);
    CT_TRY(ct_perft_add(&job->totals[level], &report->tally, error));
    job->pending[report->number] = false;
    job->done_count++;
    if (level == 0) {
        job->divide[job->plan.units[report->number].first_move] += report->tally.named.nodes;
        job->units_done++;
    }
    return CT_OK;
}

/* The least depth goes first. */
static ct_status take(void *context, void *message, ct_error *error) {
    (void)error;
    perft_job *job = context;
    ct_perft_task *task = message;
    const size_t size = ct_perft_plan_level_size(&job->plan);
    for (*task = (ct_perft_task){0}; !task->exists && job->handed_out < job->numbers;) {
        const size_t level = job->plan.levels - 1 - job->handed_out / size;
        const size_t number = level * size + job->handed_out++ % size;
        if (job->pending[number])
            *task = ct_perft_plan_task(&job->plan, number);
    }
    return CT_OK;
}

static ct_status deliver(void *context, const void *report, ct_error *error) {
    perft_job *job = context;
    const size_t units_before = job->units_done;
    CT_TRY(add_task(job, report, error));
    if (job->checkpoint.file)
        CT_TRY(ct_checkpoint_append(&job->checkpoint, report, error));
    /* Only this run's share tells the time that is left. The lesser depths add little to it. */
    const ct_progress *progress = &job->options->progress;
    if (progress->report && job->units_done > units_before)
        progress->report(progress->context, (double)(job->units_done - job->units_resumed) /
                                                (double)(job->plan.count - job->units_resumed));
    return CT_OK;
}

static void fill_in_counts(perft_job *job, ct_perft_result *result) {
    const ct_perft_plan *plan = &job->plan;
    ct_perft_counts *deepest = &job->totals[0].named;
    result->check_kinds_unknown = job->units_resumed && job->checkpoint.lacks_check_kinds;
    if (result->check_kinds_unknown)
        deepest->discovered_checks = deepest->double_checks = 0;
    result->counts = *deepest;
    for (unsigned level = 0; job->options->stats && level < plan->depth; level++)
        result->by_depth[plan->depth - level] = job->totals[level].named;
    if (job->options->divide)
        result->moves = plan->moves;
    for (unsigned i = 0; i < result->moves.count; i++)
        result->divide[i] = plan->depth == 1 ? 1 : job->divide[i];
}

static ct_status count_units(perft_job *job, ct_perft_runner *runner, ct_perft_pool *pool,
                             ct_perft_result *result, ct_error *error) {
    CT_TRY(list_tasks(job, error));
    if (job->options->checkpoint) {
        CT_TRY(ct_checkpoint_open(&job->checkpoint, &job->plan, job->options, error));
        CT_TRY(ct_checkpoint_read(&job->checkpoint, &(ct_task_queue){NULL, add_task, job}, error));
    }
    job->units_resumed = job->units_done;
    const uint64_t resumed_nodes = job->totals[0].named.nodes;
    CT_TRY(runner(pool, &(ct_task_queue){take, deliver, job}, error));
    if (job->done_count != job->task_count)
        return CT_FAIL(error, CT_FAILED, "only %zu of the job's %zu units were counted",
                       job->done_count, job->task_count);

    *result = (ct_perft_result){.resumed_nodes = resumed_nodes,
                                .damaged_records = job->checkpoint.damaged_records,
                                .simd = pool->counter.simd.name};
    fill_in_counts(job, result);
    return CT_OK;
}

ct_status ct_perft_with(ct_perft_runner *runner, const ct_position *position, unsigned depth,
                        const ct_perft_options *options, ct_perft_result *result, ct_error *error) {
    ct_perft_pool pool;
    perft_job job = {.options = options};
    ct_status status = ct_perft_pool_open(&pool, options, error);
    if (status == CT_OK)
        status = ct_perft_plan_make(&job.plan, position, depth, options, &pool.counter, error);
    if (status == CT_OK)
        status = count_units(&job, runner, &pool, result, error);
    ct_checkpoint_close(&job.checkpoint);
    free(job.pending);
    free(job.plan.units);
    result->board = ct_perft_pool_close(&pool);
    result->cycles = result->board.cycles;
    return status;
}

ct_status ct_perft(const ct_position *position, unsigned depth, const ct_perft_options *options,
                   ct_perft_result *result, ct_error *error) {
    return ct_perft_with(ct_perft_pool_run, position, depth, options, result, error);
}
