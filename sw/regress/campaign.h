/* A run is a row of episodes. Each has its own seed and a freshly powered chip, so anyone can run
 * any of them, and the tallies add up to the same result. */
#ifndef CT_REGRESS_CAMPAIGN_H
#define CT_REGRESS_CAMPAIGN_H

#include "regress/rig.h"

enum { CT_EPISODE_CYCLES = 1 << 15 };

#define CT_NO_EPISODE UINT64_MAX

static inline uint64_t ct_episode_count(uint64_t run_cycles) {
    return run_cycles / CT_EPISODE_CYCLES + (run_cycles % CT_EPISODE_CYCLES != 0);
}

static inline uint64_t ct_episode_cycles(uint64_t run_cycles, uint64_t episode) {
    const uint64_t left = run_cycles - episode * CT_EPISODE_CYCLES;
    return left < CT_EPISODE_CYCLES ? left : CT_EPISODE_CYCLES;
}

static inline uint64_t ct_episode_seed(uint64_t run_seed, uint64_t episode) {
    return ct_mix64(ct_mix64(run_seed) + episode);
}

/* Plain data, which may be sent between processes. */
typedef struct {
    uint64_t failed_episode; /* the first, or CT_NO_EPISODE */
    ct_coverage coverage;
} ct_regress_tally;

void ct_regress_tally_clear(ct_regress_tally *tally);
void ct_regress_tally_merge(ct_regress_tally *into, const ct_regress_tally *from);

/* Hands out episodes in rising order, then CT_NO_EPISODE; threads call it at once. `failed` is the
 * caller's failed episode, or CT_NO_EPISODE: none after that one need be handed out any more. */
typedef struct {
    uint64_t (*next)(void *context, uint64_t failed);
    void *context;
} ct_episode_source;

/* Opens the rig that `options` asks for. */
ct_status ct_campaign_open(const ct_regress_options *options, ct_rig *rig, ct_error *error);

/* Runs episodes on `options->threads` threads, and adds them to `tally`. */
ct_status ct_campaign_run(const ct_regress_options *options, ct_rig *rig, ct_episode_source source,
                          ct_regress_tally *tally, ct_error *error);

/* Makes the result from the whole run's tally: shrinks any failure, and writes the files. */
ct_status ct_campaign_conclude(const ct_regress_options *options, ct_rig *rig,
                               const ct_regress_tally *tally, ct_regress_result *result,
                               ct_error *error);

/* Plays one episode to one side or both, and leaves its commands in `script`. */
ct_status ct_play_episode(ct_rig *rig, ct_side sides, uint64_t seed, uint64_t cycles,
                          ct_script *script, ct_coverage *coverage, ct_outcome *outcome,
                          ct_error *error);

#endif
