/* Processes that make one search together. Each keeps some shards of every ply in work files of
 * its own, and rank 0 writes the result. All the ranks make the same calls in the same order. */
#ifndef CT_SETS_BUILD_RANKS_H
#define CT_SETS_BUILD_RANKS_H

#include "sets/build/batch.h"
#include "sets/writer.h"

/* One ply's traffic between the ranks. */
typedef struct ct_channel ct_channel;

typedef struct {
    unsigned own, count;

    /* Each value becomes the sum of all the ranks'. */
    ct_status (*sum)(uint64_t *values, unsigned count, ct_error *error);

    /* One rank alone needs only `sum`. `receive` gets this rank's batches, on any thread that sends
     * or closes. */
    ct_status (*open_channel)(ct_batch_receiver *receive, void *context, ct_channel **channel,
                              ct_error *error);
    /* Threads may share the channel for this. False once any rank has refused a batch. */
    bool (*send)(ct_channel *channel, unsigned rank, unsigned shard, const void *batch,
                 size_t size);
    /* Returns when every rank's batches for this one have been received. */
    ct_status (*close_channel)(ct_channel *channel, ct_error *error);

    /* Writes the shards of all the ranks' parts to rank 0's `result`. */
    ct_status (*gather)(const ct_set *part, ct_set_writer *result, ct_error *error);
} ct_set_ranks;

static inline unsigned ct_rank_of_shard(unsigned shard, unsigned ranks) {
    return shard * ranks / CT_SHARDS;
}

#endif
