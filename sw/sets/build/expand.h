/* Sends on the children of a set's positions, in batches for their shards. */
#ifndef CT_SETS_BUILD_EXPAND_H
#define CT_SETS_BUILD_EXPAND_H

#include "sets/build/batch.h"

typedef struct {
    const ct_set *parents;
    const ct_backend_spec *backend;
    ct_batch_receiver *receive;
    void *context;
} ct_expansion;

/* One for each thread, opened on that thread. */
typedef struct ct_expander ct_expander;

/* About how much memory one takes. */
double ct_expander_memory(const ct_backend_spec *backend);

/* How many parents to give one at a time, if so many threads share them. */
uint64_t ct_expander_share(const ct_set *parents, unsigned threads);

/* Close it even if opening fails. */
ct_status ct_expander_open(const ct_expansion *expansion, ct_expander **expander, ct_error *error);
void ct_expander_close(ct_expander **expander);

/* Takes the parents by their indices. Does nothing once a batch has been refused. */
ct_status ct_expand(ct_expander *self, uint64_t first, uint64_t end, ct_error *error);

/* What the chips have done; all 0 with the software generator. */
typedef struct {
    uint64_t generated;
    ct_board_figures board;
} ct_chip_work;

/* Sends on the batches that are not full yet, and returns its work. */
ct_chip_work ct_expander_finish(ct_expander *expander);

#endif
