#include "regress/campaign.h"

#include "base/error.h"
#include "base/workers.h"
#include "regress/failure.h"
#include "regress/vectors.h"

#include <pthread.h>
#include <stdlib.h>

void ct_regress_tally_clear(ct_regress_tally *tally) {
    tally->failed_episode = CT_NO_EPISODE;
    ct_coverage_clear(&tally->coverage);
}

void ct_regress_tally_merge(ct_regress_tally *into, const ct_regress_tally *from) {
    if (from->failed_episode < into->failed_episode)
        into->failed_episode = from->failed_episode;
    ct_coverage_merge(&into->coverage, &from->coverage);
}

ct_status ct_play_episode(ct_rig *rig, ct_side sides, uint64_t seed, uint64_t cycles,
                          ct_script *script, ct_coverage *coverage, ct_outcome *outcome,
                          ct_error *error) {
    ct_stimulus stimulus;
    ct_stimulus_start(&stimulus, seed, !rig->linked, script);
    const ct_play_options play = {script, &stimulus, .most_cycles = cycles};
    CT_TRY(ct_rig_play(rig, sides, play, coverage, outcome, error));
    if (script->count > outcome->steps)
        script->count = outcome->steps + 1; /* that one may have been on offer */
    return CT_OK;
}

/* ---- The threads ---- */

typedef struct {
    const ct_regress_options *options;
    ct_rig *rig;
    ct_episode_source source;
    ct_regress_tally *total;
    pthread_mutex_t lock;
} crew;

typedef struct {
    ct_regress_tally tally;
    ct_script script;
} workbench;

static ct_status run_episodes(crew *shared, const ct_worker *worker, workbench *own,
                              ct_error *error) {
    const ct_regress_options *options = shared->options;
    while (!*worker->abandoned) {
        const uint64_t episode =
            shared->source.next(shared->source.context, own->tally.failed_episode);
        if (episode >= own->tally.failed_episode)
            break;
        ct_outcome outcome;
        own->tally.coverage.episode = episode;
        CT_TRY(ct_play_episode(shared->rig, CT_SIDE_BOTH, ct_episode_seed(options->seed, episode),
                               ct_episode_cycles(options->cycles, episode), &own->script,
                               &own->tally.coverage, &outcome, error));
        if (outcome.finding)
            own->tally.failed_episode = episode;
    }
    return CT_OK;
}

static ct_status work(void *context, const ct_worker *worker, ct_error *error) {
    crew *shared = context;
    workbench *own = malloc(sizeof *own);
    if (!own)
        return CT_OUT_OF_MEMORY(error);
    ct_regress_tally_clear(&own->tally);
    const ct_status status = run_episodes(shared, worker, own, error);
    pthread_mutex_lock(&shared->lock);
    ct_regress_tally_merge(shared->total, &own->tally);
    pthread_mutex_unlock(&shared->lock);
    free(own);
    return status;
}

ct_status ct_campaign_run(const ct_regress_options *options, ct_rig *rig, ct_episode_source source,
                          ct_regress_tally *tally, ct_error *error) {
    crew shared = {options, rig, source, tally, PTHREAD_MUTEX_INITIALIZER};
    return ct_run_workers(options->threads ? options->threads : 1, work, &shared, error);
}

/* ---- Before and after ---- */

ct_status ct_campaign_open(const ct_regress_options *options, ct_rig *rig, ct_error *error) {
    const ct_fault *fault =
        options->inject ? ct_fault_chosen(options->inject, options->seed) : NULL;
    if (!options->cycles)
        return CT_FAIL(error, CT_BAD_INPUT, "a regression needs at least one cycle");
    if (options->inject && !fault)
        return CT_FAIL(error, CT_BAD_INPUT, "this build has no fault to plant in: %s",
                       ct_side_name(options->inject));
    if (options->backend.name)
        CT_TRY(ct_backend_check_threads(&options->backend, options->threads, error));
    CT_TRY(ct_check_destinations(options, error));
    CT_TRY(ct_rig_open(rig, &options->backend, fault, error));
    if (!rig->linked || !options->vectors)
        return CT_OK;
    ct_rig_close(rig);
    return CT_FAIL(error, CT_BAD_INPUT, "only a lock-step run has vectors");
}

ct_status ct_campaign_conclude(const ct_regress_options *options, ct_rig *rig,
                               const ct_regress_tally *tally, ct_regress_result *result,
                               ct_error *error) {
    *result = (ct_regress_result){options->seed, options->cycles,
                                  .planted = rig->fault ? rig->fault->name : NULL};
    ct_coverage_count(&tally->coverage, tally->failed_episode, &result->bins, &result->bins_hit);
    if (options->vectors)
        CT_TRY(ct_write_vectors(options, &rig->config, error));
    if (tally->failed_episode != CT_NO_EPISODE)
        return ct_investigate(options, rig, tally->failed_episode, result, error);
    return options->coverage ? ct_coverage_write(&tally->coverage, options->coverage, error)
                             : CT_OK;
}

/* ---- A run in one process ---- */

typedef struct {
    uint64_t next, end;
    ct_progress progress;
    pthread_mutex_t lock;
} counter;

static uint64_t count_up(void *context, uint64_t failed) {
    counter *episodes = context;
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

ct_status ct_regress(const ct_regress_options *options, ct_regress_result *result,
                     ct_error *error) {
    ct_rig rig;
    CT_TRY(ct_campaign_open(options, &rig, error));
    counter episodes = {0, ct_episode_count(options->cycles), options->progress,
                        PTHREAD_MUTEX_INITIALIZER};
    ct_regress_tally *tally = malloc(sizeof *tally);
    ct_status status = tally ? CT_OK : CT_OUT_OF_MEMORY(error);
    if (status == CT_OK) {
        ct_regress_tally_clear(tally);
        status =
            ct_campaign_run(options, &rig, (ct_episode_source){count_up, &episodes}, tally, error);
    }
    if (status == CT_OK)
        status = ct_campaign_conclude(options, &rig, tally, result, error);
    free(tally);
    ct_rig_close(&rig);
    return status;
}

const char *ct_side_name(ct_side side) {
    static const char *const names[] = {"none", "model", "rtl", "both"};
    return names[side & CT_SIDE_BOTH];
}
