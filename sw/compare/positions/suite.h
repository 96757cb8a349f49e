/* The positions of a perft suite, or of FEN or EPD lines that need have no counts. */
#ifndef CT_COMPARE_POSITIONS_SUITE_H
#define CT_COMPARE_POSITIONS_SUITE_H

#include "chiptest/compare.h"
#include "compare/positions/cases.h"

/* None goes deeper than its deepest count. */
ct_status ct_add_suite(ct_compare_cases *list, const ct_check_job *job, ct_error *error);

#endif
