/* How many plies a position must at least lie from a root. */
#ifndef CT_DATASETS_LINE_DISTANCE_H
#define CT_DATASETS_LINE_DISTANCE_H

#include "chiptest/chess.h"

/* Set it with ct_distances_from(). */
typedef struct {
    ct_position root;
    uint8_t men[2][CT_KING + 1]; /* how many of each kind the root has */
    /* The moves to a square on an empty board, for a man that has this kind in the root or gets it
     * by promotion. */
    uint8_t own[2][CT_KING + 1][64], promoted[2][CT_KING + 1][64];
} ct_distances;

typedef struct {
    bool possible;
    unsigned plies;  /* never too many */
    unsigned effort; /* a guess at the moves left to undo, which falls more steadily */
} ct_distance;

void ct_distances_from(const ct_position *root, ct_distances *distances);
ct_distance ct_distance_to(const ct_distances *distances, const ct_position *position);

#endif
