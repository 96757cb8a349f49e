/* The positions that one move leads from. */
#ifndef CT_DATASETS_LINE_RETRACT_H
#define CT_DATASETS_LINE_RETRACT_H

#include "chiptest/chess.h"

typedef struct {
    uint64_t castling; /* the rights that an earlier position may have */
    unsigned victims;  /* a bit for each kind that the last move may have taken */
    bool promotion;    /* whether it may have been one */
    void (*take)(void *context, const ct_position *before, ct_move move);
    void *context;
} ct_retraction;

/* Gives `take` every sound position within those bounds, with its legal move to `after`. */
void ct_retract(const ct_position *after, const ct_retraction *retraction);

#endif
