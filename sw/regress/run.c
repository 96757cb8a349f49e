#include "regress/run.h"

#include "base/error.h"
#include "base/workers.h"
#include "regress/failure.h"
#include "regress/vectors.h"

#include <pthread.h>
#include <stdlib.h>

void ct_regress_tally_clear(ct_regress_tally *tally) {
    tally->failed_episode = CT_NO_EPISODE;
    memset(&tally->coverage, 0, sizeof tally->coverage);
}

void ct_regress_tally_merge(ct_regress_tally *into, const ct_regress_tally *from) {
    if (from->failed_episode < into->failed_episode)
        into->failed_episode = from->failed_episode;
    ct_coverage_merge(&into->coverage, &from->coverage);
}

/* ---- The threads ---- */

typedef struct {
    const ct_regress_options *options;
    ct_testbench *bench;
    ct_episode_source source;
    ct_regress_tally *total;
    pthread_mutex_t lock;
} shared_run;

typedef struct {
    ct_regress_tally tally;
    ct_script script;
} thread_state;

static ct_status work(void *context, const ct_worker *worker, ct_error *error) {
    shared_run *shared = context;
    const ct_regress_options *options = shared->options;
    thread_state *own = malloc(sizeof *own);
    if (!own)
        return CT_OUT_OF_MEMORY(error);
    ct_regress_tally *tally = &own->tally;
    ct_regress_tally_clear(tally);
    ct_status status = CT_OK;
    while (status == CT_OK && !*worker->abandoned) {
        const uint64_t episode = shared->source.next(shared->source.context, tally->failed_episode);
        if (episode >= tally->failed_episode)
            break;
        ct_outcome outcome;
        tally->coverage.episode = episode;
        status =
            ct_play_episode(shared->bench, CT_SIDE_BOTH, ct_episode_seed(options->seed, episode),
                            ct_episode_cycles(options->cycles, episode), &own->script,
                            &tally->coverage, &outcome, error);
        if (status == CT_OK && outcome.finding)
            tally->failed_episode = episode;
    }
    pthread_mutex_lock(&shared->lock);
    ct_regress_tally_merge(shared->total, tally);
    pthread_mutex_unlock(&shared->lock);
    free(own);
    return status;
}

ct_status ct_regress_run_episodes(const ct_regress_options *options, ct_testbench *bench,
                                  ct_episode_source source, ct_regress_tally *tally,
                                  ct_error *error) {
    shared_run shared = {options, bench, source, tally, PTHREAD_MUTEX_INITIALIZER};
    return ct_run_workers(options->threads ? options->threads : 1, work, &shared, error);
}

/* ---- Before and after ---- */

ct_status ct_regress_open(const ct_rtl_build *rtl, const ct_regress_options *options,
                          ct_testbench *bench, ct_error *error) {
    const ct_fault *fault = ct_fault_chosen(options->inject, options->seed);
    if (!options->cycles)
        return CT_FAIL(error, CT_BAD_INPUT, "a regression needs at least one cycle");
    if (options->inject != ct_fault_side(fault))
        return CT_FAIL(error, CT_BAD_INPUT, "this build has no fault to plant in: %s",
                       ct_side_name(options->inject));
    if (options->backend.name)
        CT_TRY(ct_backend_check_threads(&options->backend, options->threads, error));
    CT_TRY(ct_check_failure_files(options, fault, error));
    CT_TRY(ct_check_writable(options->vectors, CT_FORMAT_VECTORS, options->force, error));
    CT_TRY(ct_check_writable(options->coverage, CT_FORMAT_COVERAGE, options->force, error));
    CT_TRY(ct_testbench_open(bench, rtl, options, fault, error));
    if (!bench->linked || !options->vectors)
        return CT_OK;
    ct_testbench_close(bench);
    return CT_FAIL(error, CT_BAD_INPUT, "only a lock-step run has vectors");
}

ct_status ct_regress_conclude(const ct_regress_options *options, ct_testbench *bench,
                              const ct_regress_tally *tally, ct_regress_result *result,
                              ct_error *error) {
    *result = (ct_regress_result){options->seed, options->cycles,
                                  .planted = bench->fault ? bench->fault->name : NULL};
    ct_coverage_count(&tally->coverage, tally->failed_episode, &result->bins, &result->bins_hit);
    if (options->vectors)
        CT_TRY(ct_write_vectors(options, &bench->rtl.config, error));
    if (tally->failed_episode != CT_NO_EPISODE)
        return ct_investigate(options, bench, tally->failed_episode, result, error);
    return options->coverage
               ? ct_coverage_write(&tally->coverage, options->coverage, options->force, error)
               : CT_OK;
}

/* ---- A run in one process ---- */

typedef struct {
    uint64_t next, end;
    ct_progress progress;
    pthread_mutex_t lock;
} episode_counter;

static uint64_t count_up(void *context, uint64_t failed) {
    episode_counter *episodes = context;
    pthread_mutex_lock(&episodes->lock);
    if (failed < episodes->end)
        episodes->end = failed;
    const uint64_t episode = episodes->next < episodes->end ? episodes->next++ : CT_NO_EPISODE;
    if (episode != CT_NO_EPISODE && episodes->progress.report)
        episodes->progress.report(episodes->progress.context,
                                  (double)episode / (double)episodes->end);
    pthread_mutex_unlock(&episodes->lock);
    return episode;
}

ct_status ct_regress_build(const ct_rtl_build *rtl, const ct_regress_options *options,
                           ct_regress_result *result, ct_error *error) {
    CT_CLEANUP(ct_testbench_close) ct_testbench bench = {0};
    CT_TRY(ct_regress_open(rtl, options, &bench, error));
    episode_counter episodes = {0, ct_episode_count(options->cycles), options->progress,
                                PTHREAD_MUTEX_INITIALIZER};
    ct_regress_tally *tally = malloc(sizeof *tally);
    if (!tally)
        return CT_OUT_OF_MEMORY(error);
    ct_regress_tally_clear(tally);
    const ct_episode_source source = {count_up, &episodes};
    ct_status status = ct_regress_run_episodes(options, &bench, source, tally, error);
    if (status == CT_OK)
        status = ct_regress_conclude(options, &bench, tally, result, error);
    free(tally);
    return status;
}

ct_status ct_regress(const ct_regress_options *options, ct_regress_result *result,
                     ct_error *error) {
    return ct_regress_build(NULL, options, result, error);
}

/* ---- A saved failure ---- */

ct_status ct_regress_replay_build(const ct_rtl_build *rtl, const char *path,
                                  const ct_regress_options *options, ct_regress_result *result,
                                  ct_error *error) {
    ct_replay replay = {.script = malloc(sizeof(ct_script))};
    CT_CLEANUP(ct_testbench_close) ct_testbench bench = {0};
    ct_status status =
        replay.script ? ct_replay_read(&replay, path, error) : CT_OUT_OF_MEMORY(error);
    if (status == CT_OK)
        status = ct_testbench_open(&bench, rtl, options, replay.fault, error);
    if (status == CT_OK)
        status = ct_run_replay(&replay, options, &bench, result, error);
    if (status == CT_OK)
        snprintf(result->replay, sizeof result->replay, "%s", path);
    free(replay.script);
    return status;
}

ct_status ct_regress_replay(const char *path, const ct_regress_options *options,
                            ct_regress_result *result, ct_error *error) {
    return ct_regress_replay_build(NULL, path, options, result, error);
}
