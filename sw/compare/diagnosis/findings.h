/* Turns failed positions into findings: one for each way of failing. */
#ifndef CT_COMPARE_DIAGNOSIS_FINDINGS_H
#define CT_COMPARE_DIAGNOSIS_FINDINGS_H

#include "compare/diagnosis/locate.h"

/* Start zeroed, but for the first two. */
typedef struct {
    ct_check_result *result;
    bool shrinks;
    ct_located_fault faults[CT_MAX_FINDINGS]; /* one for each of the result's findings */
} ct_findings;

typedef struct {
    ct_judge *judge;
    bool in_backend;
    const ct_setup *setup, *previous; /* `previous` may be NULL */
    unsigned depth;
    const ct_trial *trial;
} ct_failed_position;

/* Counts the failure, and adds to the result's findings or to the count of one; `*finding` becomes
 * that. The first failure also fills in where the result's `first` differs. There must be room. */
ct_status ct_add_failure(ct_findings *findings, const ct_failed_position *failed,
                         const ct_finding **finding, ct_error *error);

bool ct_findings_are_full(const ct_findings *findings);
void ct_sort_findings(ct_check_result *result);

#endif
