/* Reads a perft suite, in any of the layouts of docs/reference/perft-suites.md. */
#ifndef CT_PERFT_SUITE_READ_H
#define CT_PERFT_SUITE_READ_H

#include "perft/suite/cases.h"

/* Free the list's cases whether this succeeds or not. */
ct_status ct_suite_read(const ct_suite *suite, ct_suite_cases *list, ct_error *error);

/* The same, but a position may lack counts, and then gets that of depth 0. */
ct_status ct_suite_read_positions(const ct_suite *suite, ct_suite_cases *list, ct_error *error);

#endif
