/* A position's score, and its best move, which depend on no position that came before. */
#ifndef CT_DATASETS_SCORER_H
#define CT_DATASETS_SCORER_H

#include "chiptest/search.h"

/* Start as {.depth}; 0 is the static evaluation. Use each from one thread. */
typedef struct {
    unsigned depth;
    ct_engine *engine; /* opened by the first search */
} ct_scorer;

typedef struct {
    int score;    /* as a search gives it, so mate and stalemate have their own */
    ct_move best; /* CT_NO_MOVE without a search or a legal move */
} ct_scored;

/* CT_BAD_INPUT for a depth beyond the search's. */
ct_status ct_scorer_check(unsigned depth, ct_error *error);
uint64_t ct_scorer_bytes(unsigned depth);

ct_status ct_score_position(ct_scorer *scorer, const ct_position *position, ct_scored *scored,
                            ct_error *error);
void ct_scorer_close(ct_scorer *scorer);

#endif
