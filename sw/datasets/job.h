/* What the jobs in this folder share. */
#ifndef CT_DATASETS_JOB_H
#define CT_DATASETS_JOB_H

#include "chiptest/datasets.h"

static inline bool ct_in_range(ct_set_range range, int64_t value) {
    return !range.given || (value >= range.least && value <= range.most);
}

/* How many threads of `each` bytes a job runs, and what it leaves of the memory for a set that it
 * writes meanwhile. */
typedef struct {
    unsigned threads;
    uint64_t taken, left;
} ct_thread_plan;

/* Several threads take half of the memory at most. CT_FAILED if even one does not fit. */
ct_status ct_plan_threads(const ct_set_options *options, uint64_t each, const char *job,
                          ct_thread_plan *plan, ct_error *error);

/* For CT_CLEANUP(). */
static inline void ct_release_builder(ct_set_builder **builder) {
    ct_set_builder_close(*builder);
}

static inline void ct_release_reader(ct_set_reader **reader) {
    ct_set_reader_close(*reader);
}

#endif
