/* Keeps each shard's batches until the shard is sorted: the latest in memory, and the others in a
 * work file. */
#ifndef CT_SETS_BUILD_SPOOL_H
#define CT_SETS_BUILD_SPOOL_H

#include "sets/build/batch.h"
#include "sets/resources.h"

typedef struct ct_spool ct_spool;

/* The most memory that one takes. */
double ct_spool_memory(const ct_resources *resources);

ct_status ct_spool_open(const ct_resources *resources, ct_spool **spool, ct_error *error);
void ct_spool_close(ct_spool **spool);

/* Threads may share the spool for this. After false, ct_spool_status() tells the cause. */
ct_batch_receiver ct_spool_add;
ct_status ct_spool_status(const ct_spool *spool, ct_error *error);

/* How many bytes of batches it was given. */
uint64_t ct_spool_size(const ct_spool *spool);

/* Hands over a shard's batches, several at a time, and forgets them. Threads may share the spool
 * for different shards. */
typedef ct_status ct_batches_taker(void *context, const uint8_t *batches, size_t size,
                                   ct_error *error);
ct_status ct_spool_take(ct_spool *spool, unsigned shard, ct_batches_taker *take, void *context,
                        ct_error *error);

#endif
