/* The books of one perft job: it hands out the units that are not done, sums their counts, and
 * keeps the checkpoint and the progress report. */
#ifndef CT_PERFT_LEDGER_H
#define CT_PERFT_LEDGER_H

#include "perft/checkpoint.h"
#include "perft/crew.h"

typedef struct {
    const ct_perft_plan *plan;
    const ct_perft_options *options;
    ct_checkpoint checkpoint;
    bool *done; /* for each unit */
    size_t next, done_count, resumed_count;
    uint64_t resumed_nodes;
    ct_perft_tally total;
    uint64_t divide[CT_MAX_MOVES];
} ct_perft_ledger;

/* Takes in the checkpoint, if there is one. Close the ledger whether this succeeds or not. */
ct_status ct_perft_ledger_open(ct_perft_ledger *ledger, const ct_perft_plan *plan,
                               const ct_perft_options *options, ct_error *error);

/* The source and the sink, for one caller at a time. A task's number is its unit's index. */
ct_perft_exchange ct_perft_ledger_exchange(ct_perft_ledger *ledger);

/* Fills in all but `cycles` and `simd`. CT_FAILED unless every unit has been delivered. */
ct_status ct_perft_ledger_result(const ct_perft_ledger *ledger, ct_perft_result *result,
                                 ct_error *error);

void ct_perft_ledger_close(ct_perft_ledger *ledger);

#endif
