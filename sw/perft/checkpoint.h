/* A log of finished tasks. docs/reference/perft-checkpoint.md gives the format. */
#ifndef CT_PERFT_CHECKPOINT_H
#define CT_PERFT_CHECKPOINT_H

#include "perft/plan.h"

#include <stdio.h>

typedef struct {
    FILE *file; /* NULL for no checkpoint */
    const char *path;
    int fields;     /* the counts in each record */
    size_t numbers; /* the tasks below this have records */
    bool lacks_check_kinds;
    uint64_t damaged_records;
} ct_checkpoint;

/* Opens and locks `options->checkpoint`, which is made if it is absent or empty. CT_BAD_INPUT,
 * with the file untouched, if the job cannot go on from it, unless `force`. Close it whether this
 * succeeds or not. */
ct_status ct_checkpoint_open(ct_checkpoint *checkpoint, const ct_perft_plan *plan,
                             const ct_perft_options *options, ct_error *error);

/* Delivers each sound record to `queue`, in the file's order. Call it before you append. */
ct_status ct_checkpoint_read(ct_checkpoint *checkpoint, const ct_task_queue *queue,
                             ct_error *error);

ct_status ct_checkpoint_append(ct_checkpoint *checkpoint, const ct_perft_report *report,
                               ct_error *error);

void ct_checkpoint_close(ct_checkpoint *checkpoint);

#endif
