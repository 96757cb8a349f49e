/* The positions of a perft suite, or of FEN or EPD lines that need have no counts. */
#ifndef CT_COMPARE_POSITIONS_SUITE_H
#define CT_COMPARE_POSITIONS_SUITE_H

#include "chiptest/compare.h"
#include "compare/positions/cases.h"

/* Each goes as deep as its counts that are within the job's reach, and no deeper than its deepest.
 * The others are added to `*unreached`. CT_BAD_INPUT if one within reach is wrong. */
ct_status ct_add_suite(ct_compare_cases *list, const ct_check_job *job, uint64_t *unreached,
                       ct_error *error);

#endif
