/* The rules of chess, worked out in the two cycles after the board changes.
 *
 *   SCAN    their men transmit, and our king listens: checks, pins, attacked squares
 *   REACH   our men transmit, within those limits: the legal targets, and the number of moves
 *   READY   any one target can transmit, to find the men that may move there */
#ifndef CT_MODEL_RULES_H
#define CT_MODEL_RULES_H

#include "csim/model/board.h"

typedef struct {
    plane along[AXES]; /* our men that a pin keeps from moving along each axis */
} model_held;

/* What SCAN finds. */
typedef struct {
    bool playable; /* we have exactly one king; if not, all else is zero */
    plane checkers;
    plane danger;   /* where our king may not go */
    plane evasions; /* the checkers, and the squares that block them */
    model_held held;
} model_threats;

/* What REACH finds. A castling move's target is its rook. */
typedef struct {
    plane of_men; /* all but the king, and not by en passant */
    plane of_king;
    plane en_passant;
    model_held held; /* a copy, which outlasts the SCAN of a leaf */
    plane guarded;   /* and one of the danger */
} model_targets;

typedef struct {
    uint8_t phase;
    model_threats threats;
    model_targets targets;
    /* The count takes a cycle more, through the adder. */
    bool adding;
    unsigned addends, count;
} model_rules;

void ct_model_scan(const model_geometry *geometry, const model_board *board,
                   model_threats *threats);

/* Returns the number of legal moves. */
unsigned ct_model_reach(const model_geometry *geometry, const model_board *board,
                        const model_threats *threats, bool chess960, model_targets *targets);

/* Whether a move to the target is castling or en passant. `captures` tells the en passant square
 * as a pawn from the same square as an empty one. */
static inline bool is_special(const model_board *board, unsigned target, bool captures) {
    return captures != holds(board->occupied, target);
}

/* Our men that can legally move to the target. */
plane ct_model_sources(const model_geometry *geometry, const model_board *board,
                       const model_targets *targets, unsigned target, bool captures);

static inline bool is_counted(const model_rules *rules) {
    return rules->phase == CHIP_PHASE_READY && !rules->adding;
}

static inline unsigned status_word(const model_rules *rules) {
    const model_targets *targets = &rules->targets;
    const bool check = rules->threats.checkers != 0, playable = rules->threats.playable;
    const bool stuck = playable && !(targets->of_men | targets->of_king | targets->en_passant);
    return (unsigned)(check << CHIP_STATUS_CHECK | (stuck && check) << CHIP_STATUS_MATE |
                      (stuck && !check) << CHIP_STATUS_STALEMATE |
                      (targets->en_passant != 0) << CHIP_STATUS_EN_PASSANT |
                      !playable << CHIP_STATUS_UNPLAYABLE);
}

#endif
