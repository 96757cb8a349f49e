/* Set algebra. Sets of today's version keep one order, so this merges them shard by shard. */
#ifndef CT_SETS_MERGE_H
#define CT_SETS_MERGE_H

#include "sets/meter.h"
#include "sets/writer.h"

typedef struct {
    ct_set_operation operation; /* an intersection or a difference starts from the first set */
    const ct_set *const *sets;
    size_t count;
} ct_merge;

/* Adds the result's entries to their shard's segment. */
ct_status ct_merge_shard(const ct_merge *merge, ct_segment *segment, ct_error *error);

/* Writes every shard, and leaves the writer open. */
ct_status ct_merge_write(const ct_merge *merge, const ct_resources *resources, ct_stage stage,
                         ct_set_writer *writer, ct_error *error);

#endif
