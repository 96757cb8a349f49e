/* Puts one request to a suspect and to the software generator. */
#ifndef CT_COMPARE_DIAGNOSIS_TRIAL_H
#define CT_COMPARE_DIAGNOSIS_TRIAL_H

#include "compare/sides/side.h"

/* Start zeroed, but for the first four. */
typedef struct {
    ct_side *suspect, *rules;
    bool ordered, chess960; /* as in ct_compare_options */
    unsigned patience;      /* as in ct_divide_request */
    bool tried_again, counts_again;
} ct_judge;

/* A move with no nodes below it is neither omitted nor illegal, since some programs hide legal ones
 * and some show illegal ones. */
typedef struct {
    ct_division given, right;
    bool passed;
    ct_move_list omitted, illegal;
    ct_move_list miscounted;     /* moves that both have, in the suspect's order */
    ct_move too_early, too_late; /* the first two that it has the wrong way round, if any */
} ct_trial;

/* `path` may be NULL. */
ct_status ct_hold_trial(const ct_judge *judge, const ct_setup *root, const ct_path *path,
                        unsigned depth, ct_trial *trial, ct_error *error);

/* Whether the suspect is seen to have another board after it has counted this one. */
bool ct_changes_board(ct_judge *judge, const ct_setup *root, unsigned depth);

uint64_t ct_nodes_below(const ct_division *division, ct_move move);

#endif
