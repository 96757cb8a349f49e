/* The evaluation unit: docs/evaluation.md defines the score. */
#ifndef CT_MODEL_EVAL_H
#define CT_MODEL_EVAL_H

#include "csim/model/board.h"

enum { MODEL_TERMS = CHIP_WEIGHTS - CHIP_FIRST_TERM_WEIGHT, MODEL_PAWN_TERMS = 6 };

typedef struct {
    int16_t middlegame, endgame;
} model_weight;

/* White's side of the ledger. The chip keeps only the low bits: 18, 18 and 9. */
typedef struct {
    uint32_t middlegame, endgame, phase;
} model_sums;

typedef struct {
    model_weight weights[CHIP_WEIGHTS];
    unsigned cleared; /* weights, since the reset */

    /* Material, placement and phase, kept up by make and unmake */
    bool kept;
    uint8_t swept; /* squares added up so far, while they are not */
    model_sums men;
    model_sums reading; /* on its way out of the table */

    /* Broadcast, count, weigh, blend: a bit for each */
    uint8_t stages;
    bool pawns_changed, scored;
    int leads[MODEL_TERMS]; /* white's count less black's */
    model_sums total;
    int16_t score;
} model_eval;

/* What the control does in this cycle. */
typedef struct {
    bool wanted, set, load;
    uint64_t data;          /* SET_WEIGHT's */
    const model_move *move; /* that it makes or unmakes; else NULL */
    bool unmake;
} model_eval_inputs;

void ct_model_eval_reset(model_eval *eval);
void ct_model_eval_clock(model_eval *eval, const model_geometry *geometry, const model_board *board,
                         const model_eval_inputs *inputs);

/* Sets the leads of the pawn terms, or of all the others. */
void ct_model_count_pawn_terms(const model_board *board, int leads[MODEL_TERMS]);
void ct_model_count_piece_terms(const model_geometry *geometry, const model_board *board,
                                int leads[MODEL_TERMS]);

#endif
