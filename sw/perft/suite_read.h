/* Reads a perft suite, in any of its layouts, as a list of counts to check. */
#ifndef CT_PERFT_SUITE_READ_H
#define CT_PERFT_SUITE_READ_H

#include "chiptest/perft.h"

typedef struct {
    ct_suite_failure *cases; /* `counted` is 0; the caller frees the array */
    size_t count, room;
} ct_suite_cases;

/* The built-in suite: EPD lines, then NULL. */
extern const char *const ct_built_in_suite[];

/* On failure there is nothing to free. */
ct_status ct_suite_read(const ct_suite *suite, ct_suite_cases *list, ct_error *error);

#endif
