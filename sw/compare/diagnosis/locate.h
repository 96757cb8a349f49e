/* Follows a failure down to where it starts, and tells its kind. Each wrong move is tried in two
 * more ways: as the FEN that it leads to, and as a move that the suspect plays.
 *
 *   wrong from the FEN          the fault lies below: go on from there
 *   wrong only when played      make
 *   right in both ways          unmake of an earlier move, or the counting */
#ifndef CT_COMPARE_DIAGNOSIS_LOCATE_H
#define CT_COMPARE_DIAGNOSIS_LOCATE_H

#include "compare/diagnosis/explain.h"

/* The kind is CT_FINDING_NONE if the suspect passes. */
ct_status ct_locate_fault(ct_judge *judge, const ct_setup *setup, unsigned depth,
                          ct_located_fault *fault, ct_error *error);

/* For a trial of `setup` that failed, and passes when it is held again. */
void ct_note_passing_fault(const ct_judge *judge, const ct_setup *setup, unsigned depth,
                           const ct_trial *trial, ct_located_fault *fault);

#endif
