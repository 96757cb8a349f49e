/* Turns a spool into a set, shard by shard. */
#ifndef CT_SETS_BUILD_SORT_H
#define CT_SETS_BUILD_SORT_H

#include "sets/build/spool.h"
#include "sets/meter.h"
#include "sets/writer.h"

typedef struct {
    ct_spool *spool;
    const ct_set *also; /* positions to add as they are; may be NULL */
    const ct_resources *resources;
    ct_stage stage;
} ct_sorting;

/* Writes every shard, and leaves the writer open. Fails at once if the spool has failed. */
ct_status ct_sort_write(const ct_sorting *sorting, ct_set_writer *writer, ct_error *error);

/* The least memory in which it works, beside the spool's. */
double ct_sort_memory(void);

#endif
