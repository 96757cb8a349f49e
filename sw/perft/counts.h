/* Perft's limits, and sums of counts that never wrap round. */
#ifndef CT_PERFT_COUNTS_H
#define CT_PERFT_COUNTS_H

#include "base/error.h"
#include "chiptest/perft.h"

enum { CT_PERFT_FIELDS = 9 };

/* For code that stores or sends the counts, and treats them all alike. `nodes` is the first. */
typedef union {
    ct_perft_counts named;
    uint64_t fields[CT_PERFT_FIELDS];
} ct_perft_tally;

_Static_assert(sizeof(ct_perft_counts) == CT_PERFT_FIELDS * sizeof(uint64_t), "a field is missing");

static inline ct_status ct_perft_check_depth(uint64_t depth, ct_error *error) {
    if (depth > CT_MAX_PERFT_DEPTH)
        return CT_FAIL(error, CT_BAD_INPUT, "the depth must be from 0 to %d", CT_MAX_PERFT_DEPTH);
    return CT_OK;
}

/* The limit is that of JSON readers' integers. No other field can exceed `nodes`. */
static inline ct_status ct_perft_add(ct_perft_tally *sum, const ct_perft_tally *part,
                                     ct_error *error) {
    if (part->named.nodes > INT64_MAX - sum->named.nodes)
        return CT_FAIL(error, CT_BAD_INPUT, "the count exceeds 2^63 - 1: choose a lesser depth");
    for (int i = 0; i < CT_PERFT_FIELDS; i++)
        sum->fields[i] += part->fields[i];
    return CT_OK;
}

#endif
