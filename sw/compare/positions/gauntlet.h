/* The positions that a comparison makes for itself. */
#ifndef CT_COMPARE_POSITIONS_GAUNTLET_H
#define CT_COMPARE_POSITIONS_GAUNTLET_H

#include "base/random.h"
#include "compare/positions/cases.h"

/* What both sides can be given. */
typedef struct {
    bool chess960;
    bool unreachable;
} ct_position_range;

/* One of the positions that `regress` draws. */
ct_compare_case ct_random_case(ct_random *random, ct_position_range range);

ct_status ct_add_gauntlet(ct_compare_cases *list, ct_position_range range, ct_error *error);

#endif
