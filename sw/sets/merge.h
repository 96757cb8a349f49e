/* Set algebra. Sets keep their positions in one order, so this merges them shard by shard. */
#ifndef CT_SETS_MERGE_H
#define CT_SETS_MERGE_H

#include "sets/writer.h"

enum { CT_MAX_MERGED = 16 };

typedef struct {
    ct_set_operation operation; /* an intersection or a difference starts from the first set */
    const ct_set *sets[CT_MAX_MERGED];
    unsigned count;
    const ct_resources *resources;
    ct_progress progress;
} ct_merge;

/* Writes every shard, and leaves the writer open. */
ct_status ct_merge_write(const ct_merge *merge, ct_set_writer *writer, ct_error *error);

ct_status ct_merge_to_work_file(const ct_merge *merge, ct_set **result, ct_error *error);

#endif
