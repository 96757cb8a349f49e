/* Processes that make one search together. Each keeps some shards of every ply in work files of
 * its own, and rank 0 writes the result. All the ranks make the same calls in the same order. */
#ifndef CT_SETS_RANKS_H
#define CT_SETS_RANKS_H

#include "sets/expand.h"
#include "sets/writer.h"

/* One pass's traffic between the ranks. */
typedef struct ct_channel ct_channel;

typedef struct {
    unsigned own, count;

    /* Each value becomes the sum, or the largest, of all the ranks'. */
    ct_status (*sum)(uint64_t *values, unsigned count, ct_error *error);
    ct_status (*largest)(uint64_t *values, unsigned count, ct_error *error);

    /* One rank alone needs only `sum`. `receive` gets this rank's batches, on any thread that sends
     * or closes. */
    ct_status (*open_channel)(ct_batch_receiver *receive, void *context, ct_channel **channel,
                              ct_error *error);
    /* Threads may share the channel for this. False once any rank has given the pass up. */
    bool (*send)(ct_channel *channel, unsigned rank, unsigned shard, const void *entries,
                 size_t size);
    /* Returns when every rank's batches for this one have been received. */
    ct_status (*close_channel)(ct_channel *channel, ct_error *error);

    /* Writes the shards of all the ranks' parts to rank 0's `result`. */
    ct_status (*gather)(const ct_set *part, ct_set_writer *result, ct_error *error);
} ct_set_ranks;

/* Of a pass's shards, those that a rank keeps. There may be none. */
static inline ct_shard_range ct_range_of_rank(ct_shard_range pass, unsigned rank, unsigned ranks) {
    const unsigned count = pass.end - pass.first;
    return (ct_shard_range){pass.first + count * rank / ranks,
                            pass.first + count * (rank + 1) / ranks};
}

static inline unsigned ct_rank_of_shard(ct_shard_range pass, unsigned shard, unsigned ranks) {
    return ((shard - pass.first + 1) * ranks - 1) / (pass.end - pass.first);
}

/* Refuses a search that is beyond the limits, or that the backend cannot make. */
ct_status ct_set_check_search(const ct_set_search *search, const ct_resources *resources,
                              ct_error *error);

/* ct_set_build() from all the positions of `roots`, which it closes, into `result`. */
ct_status ct_set_build_from_roots(ct_set *roots, const ct_set_search *search,
                                  const ct_resources *resources, ct_progress progress,
                                  ct_set_writer *result, ct_set_info *info, ct_error *error);

/* ct_set_build() for one rank. All have the same threads and memory, and a `path` or none. Only
 * rank 0 opens that, and gets `info`. */
ct_status ct_set_build_on_rank(const ct_set_ranks *ranks, const ct_set_search *search,
                               const ct_set_options *options, const ct_resources *resources,
                               ct_set_info *info, ct_error *error);

#endif
