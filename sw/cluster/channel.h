/* Carries a ply's batches to the ranks that keep their shards: see ct_set_ranks. */
#ifndef CT_CLUSTER_CHANNEL_H
#define CT_CLUSTER_CHANNEL_H

#include "sets/build/ranks.h"

/* The most memory that a rank's channel takes. */
uint64_t channel_memory(unsigned ranks);

ct_status channel_open(ct_batch_receiver *receive, void *context, ct_channel **channel,
                       ct_error *error);
bool channel_send(ct_channel *channel, unsigned rank, unsigned shard, const void *entries,
                  size_t size);

/* After a failure MPI may still hold the packets, so they are left until the job's abort. */
ct_status channel_close(ct_channel *channel, ct_error *error);

#endif
