#include "sets/build/forecast.h"

#include <math.h>

/* A ply this small says little about the next. */
enum { SMALL_PLY = 2000, GENEROUS_RATIO = 50 };

/* Transpositions make growth slow down. From the start position it keeps about 0.97 of its rate. */
#define SLOWEST_DECAY 0.93

double ct_forecast_high(const ct_growth *growth, unsigned ahead) {
    const double *last = &growth->sizes[growth->known];
    if (growth->known < 2 || *last < SMALL_PLY)
        return *last * pow(GENEROUS_RATIO, ahead);
    /* The two sides can differ a lot, so each repeats its own last growth. */
    const double ratios[2] = {last[-1] / last[-2], *last / last[-1]};
    double size = *last;
    for (unsigned ply = 0; ply < ahead; ply++)
        size *= fmax(ratios[ply % 2], 1);
    return size;
}

/* The logarithm of the growth for each ply, over the two that end at `last`. */
static double rate_at(const double *last) {
    return log(*last / last[-2]) / 2;
}

double ct_forecast_low(const ct_growth *growth, unsigned ahead) {
    const double *last = &growth->sizes[growth->known];
    if (growth->known < 4 || *last < SMALL_PLY || ahead > CT_FORECAST_HORIZON)
        return 0;
    double rate = rate_at(last);
    if (rate <= 0)
        return 0;
    const double decay = fmin(sqrt(rate / fmax(rate_at(last - 2), rate)), SLOWEST_DECAY);
    /* Each ply grows from the one two before it, with the same side to move. */
    double before = last[-1], size = *last;
    for (unsigned ply = 0; ply < ahead; ply++) {
        rate *= decay;
        const double next = before * exp(2 * rate);
        before = size;
        size = next;
    }
    return size;
}
