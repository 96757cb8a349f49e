/* Puts a fault into words, from the trial that ended the search for it. */
#ifndef CT_COMPARE_DIAGNOSIS_EXPLAIN_H
#define CT_COMPARE_DIAGNOSIS_EXPLAIN_H

#include "compare/diagnosis/move_words.h"
#include "compare/diagnosis/trial.h"

typedef struct {
    ct_finding_kind kind;
    ct_path lead;   /* from the position that failed to `setup` */
    ct_setup setup; /* shows the fault by itself, */
    unsigned depth; /* at this depth, */
    uint64_t nodes; /* where this count is right */
    ct_path path;   /* from `setup`, for the suspect to play, to where these are wrong: */
    ct_move_list omitted, illegal;
    ct_explanation why;
} ct_located_fault;

/* Sets `why`, from all the other fields. */
void ct_explain_fault(ct_located_fault *fault, const ct_trial *trial, unsigned left_out);

/* The move whose taking back has most to restore, of those that the suspect listed before its
 * first wrong one; or of all, if `any`. CT_NO_MOVE if none does more than move a man. */
ct_move ct_hardest_to_unmake(const ct_setup *setup, const ct_trial *trial, bool any);

bool ct_same_fault(const ct_located_fault *a, const ct_located_fault *b);

#endif
