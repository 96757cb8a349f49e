/* Perft and suites: every rank's crew works from the exchange on rank 0. */
#include "cluster/farm.h"
#include "cluster/jobs.h"

#include <stdio.h>

ct_status run_own_crew(ct_perft_crew *crew, const ct_perft_exchange *exchange,
                       ct_error *error) __asm__("__real_ct_perft_crew_run");

typedef struct {
    bool exists;
    unsigned depth;
    size_t number;
    ct_position position;
} task_message;

typedef struct {
    size_t number;
    ct_perft_tally tally;
} report_message;

_Static_assert(sizeof(task_message) <= FARM_LARGEST_MESSAGE &&
                   sizeof(report_message) <= FARM_LARGEST_MESSAGE,
               "a message is too large");

typedef struct {
    ct_perft_crew *crew;
    const ct_perft_exchange *source; /* on rank 0 */
    farm *tasks;
    task_message latest;
} perft_job;

static ct_status take_from_source(void *context, void *message, ct_error *error) {
    const ct_perft_exchange *source = ((perft_job *)context)->source;
    ct_perft_task task;
    CT_TRY(source->take(source->context, &task, error));
    *(task_message *)message = task.position
                                   ? (task_message){true, task.depth, task.number, *task.position}
                                   : (task_message){0};
    return CT_OK;
}

static ct_status deliver_to_source(void *context, const void *message, ct_error *error) {
    const ct_perft_exchange *source = ((perft_job *)context)->source;
    const report_message *report = message;
    return source->deliver(source->context, report->number, &report->tally, error);
}

static ct_status take(void *context, ct_perft_task *task, ct_error *error) {
    perft_job *job = context;
    const task_message *latest = &job->latest;
    CT_TRY(farm_take(job->tasks, &job->latest, error));
    *task =
        (ct_perft_task){latest->number, latest->exists ? &latest->position : NULL, latest->depth};
    return CT_OK;
}

static ct_status deliver(void *context, size_t number, const ct_perft_tally *tally,
                         ct_error *error) {
    return farm_report(((perft_job *)context)->tasks, &(report_message){number, *tally}, error);
}

static ct_status work(void *context, farm *tasks, ct_error *error) {
    perft_job *job = context;
    job->tasks = tasks;
    return run_own_crew(job->crew, &(ct_perft_exchange){take, deliver, job}, error);
}

static ct_status count(ct_perft_crew *crew, const ct_perft_exchange *source, ct_error *error) {
    perft_job job = {.crew = crew, .source = source};
    return farm_run(&(farm_job){sizeof(task_message), sizeof(report_message),
                                crew->options->threads, &job, take_from_source, deliver_to_source,
                                work},
                    error);
}

ct_status lead_perft(ct_perft_crew *crew, const ct_perft_exchange *exchange, ct_error *error) {
    const ct_perft_options *options = crew->options;
    job_order order = {ORDER_PERFT, options->threads,
                       .perft = {options->hash_megabytes, options->no_bulk, options->stats, ""}};
    if (options->simd)
        snprintf(order.perft.simd, sizeof order.perft.simd, "%s", options->simd);
    CT_TRY(job_begin(&order, &options->backend, error));
    CT_TRY(count(crew, exchange, error));
    return job_end(ranks_combine(MPI_SUM, &crew->cycles, 1, error));
}

ct_status follow_perft(const job_order *order, ct_error *error) {
    const ct_perft_options options = {.backend = {.name = order->backend},
                                      .threads = order->threads,
                                      .hash_megabytes = order->perft.hash_megabytes,
                                      .no_bulk = order->perft.no_bulk,
                                      .stats = order->perft.stats,
                                      .simd = *order->perft.simd ? order->perft.simd : NULL};
    ct_perft_crew crew;
    ct_status status = ct_perft_crew_open(&crew, &options, error);
    if (status == CT_OK)
        status = count(&crew, NULL, error);
    uint64_t cycles = ct_perft_crew_close(&crew);
    CT_TRY(status);
    return ranks_combine(MPI_SUM, &cycles, 1, error);
}
