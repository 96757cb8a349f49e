/* Checks each response against its command's definition and the software reference. */
#ifndef CT_REGRESS_RESPONSE_CHECK_H
#define CT_REGRESS_RESPONSE_CHECK_H

#include "regress/reference.h"

#include <stdio.h>

static inline bool ct_same_response(ct_response a, ct_response b) {
    return a.code == b.code && a.last == b.last && a.data == b.data;
}

/* Adds the exchange's next response to it. CT_DIFFERENCE, with the cause, if that is wrong. */
ct_status ct_check_response(ct_reference *reference, ct_exchange *exchange, ct_response given,
                            ct_error *error);

/* Reports the exchange's response in hand beside another, each under its label. */
void ct_report_responses(const ct_exchange *exchange, const char *label, ct_response other,
                         const char *other_label, ct_error *report);

/* A stream that writes the report anew, to be closed; NULL without memory. */
FILE *ct_begin_report(ct_error *report);

/* On a new line, under `label`. */
void ct_describe_response(FILE *out, const char *label, unsigned op, ct_response response);

#endif
