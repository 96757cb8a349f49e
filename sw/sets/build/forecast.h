/* Guesses at the size of a search's coming plies, from those so far. */
#ifndef CT_SETS_BUILD_FORECAST_H
#define CT_SETS_BUILD_FORECAST_H

#include "chiptest/sets.h"

/* Beyond this many plies ahead, nothing can be said. */
enum { CT_FORECAST_HORIZON = 4 };

typedef struct {
    unsigned known; /* the last ply that was counted */
    double sizes[CT_SET_MAX_DEPTH + 1];
} ct_growth;

/* The size `ahead` plies on, more likely too high than too low: for the progress, and for telling a
 * need. */
double ct_forecast_high(const ct_growth *growth, unsigned ahead);

/* The same, more likely too low: for refusing a job. 0 if it is too early to say. */
double ct_forecast_low(const ct_growth *growth, unsigned ahead);

#endif
