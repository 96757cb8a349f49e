/* Carries a pass's batches to the ranks that keep their shards: see ct_set_team. */
#ifndef CT_CLUSTER_POST_H
#define CT_CLUSTER_POST_H

#include "sets/team.h"

/* The most memory that a rank's post takes. */
uint64_t post_memory(unsigned ranks);

ct_status post_open(ct_batch_receiver *receive, void *context, ct_post **post, ct_error *error);
bool post_send(ct_post *post, unsigned rank, unsigned shard, const void *entries, size_t size);

/* After a failure MPI may still hold the post's parcels, so they are left until the job's abort. */
ct_status post_close(ct_post *post, ct_error *error);

#endif
