/* The two sides of a comparison and the software generator, all with the same rules. */
#ifndef CT_COMPARE_PAIR_H
#define CT_COMPARE_PAIR_H

#include "compare/positions/gauntlet.h"
#include "compare/sides/side.h"

enum { CT_BACKEND_SIDE, CT_OTHER_SIDE, CT_SIDES };

typedef struct {
    ct_side *sides[CT_SIDES]; /* NULL for one that is the software generator */
    ct_side *rules;
} ct_pair;

/* Refuses bad options without starting anything. */
ct_status ct_pair_check(const ct_compare_options *options, ct_error *error);

/* Close the pair whether this succeeds or not. */
ct_status ct_pair_open(ct_pair *pair, const ct_compare_options *options, ct_error *error);
void ct_pair_close(ct_pair *pair);

ct_position_range ct_pair_range(const ct_pair *pair);
ct_board_figures ct_pair_figures(const ct_pair *pair);

#endif
