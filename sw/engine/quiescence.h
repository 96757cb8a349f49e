/* The search beyond the horizon: captures in the chip's order, promotions, and ways out of check.
 * Include a board first. */
#ifndef CT_ENGINE_QUIESCENCE_H
#define CT_ENGINE_QUIESCENCE_H

#include "engine/judge.h"
#include "engine/order.h"

#include <string.h>

enum {
    DELTA_MARGIN = 180,
    /* These two keep a board full of queens from taking for ever. */
    MOST_CAPTURES_TRIED = 3,
    RECAPTURES_ONLY_DEPTH = -6
};

CT_INLINE void extend_line(ct_node *node, ct_move move) {
    const ct_node *child = node + 1;
    node->line[0] = move;
    memcpy(node->line + 1, child->line, child->line_length * sizeof(ct_move));
    node->line_length = child->line_length + 1;
}

CT_INLINE bool is_last_ply(const ct_node *node) {
    return node->ply >= CT_MAX_LINE_PLIES - 1;
}

CT_INLINE bool is_idle_capture(const ct_node *node, ct_move move, int alpha, int depth, int tried) {
    if (ct_move_promotion(move))
        return ct_move_promotion(move) != CT_QUEEN;
    if (!node->arrival || ct_move_target(move) == ct_move_target(node->arrival))
        return false;
    const int gain = ct_kind_value(node->kinds[ct_move_target(move)]);
    return tried >= MOST_CAPTURES_TRIED || depth <= RECAPTURES_ONLY_DEPTH ||
           (!node->in_check && node->evaluation + gain + DELTA_MARGIN <= alpha);
}

/* Out of check, any capture of another man is idle. */
CT_INLINE uint64_t victims_worth_taking(const ct_node *node, int alpha) {
    const int shortfall = alpha - node->evaluation - DELTA_MARGIN;
    uint64_t victims = ct_bit(ct_move_target(node->arrival));
#pragma GCC unroll 5
    for (int kind = CT_PAWN; kind <= CT_QUEEN; kind++)
        victims |= node->position.kinds[kind] & -(uint64_t)(ct_kind_value(kind) > shortfall);
    return victims;
}

static int quiesce(ct_engine *engine, ct_node *node, int alpha, int beta, int depth);

/* Searches a node that is in check, or whose evaluation, `best`, is below beta. */
static __attribute__((noinline)) int try_captures(ct_engine *engine, ct_node *node, int alpha,
                                                  int beta, int depth, int best) {
    const bool principal = beta - alpha > 1;
    move_picker picker;
    /* Straight after a null move, checks are tried too: they show a threat of mate. */
    start_picker(&picker, CT_NO_MOVE, CT_NO_MOVE,
                 node->in_check  ? ALL_QUIETS
                 : node->arrival ? NO_QUIETS
                                 : SAFE_CHECKS);
    alpha = ct_max(alpha, best);
    if (picker.filter == NO_QUIETS)
        picker.victims = victims_worth_taking(node, alpha);
    int tried = 0;
    for (ct_move move; best < beta && (move = next_move(engine, node, &picker));) {
        if (best > -CT_LEAST_MATE) {
            if (picker.stage == LOSING_CAPTURES)
                break;
            if (is_idle_capture(node, move, alpha, depth, tried))
                continue;
        }
        if (!make_move(engine, node, move, true, false))
            break;
        tried++;
        const int score = -quiesce(engine, node + 1, -beta, -alpha, depth - 1);
        board_unmake(engine, node);
        best = ct_max(best, score);
        if (node->in_check && best > -CT_LEAST_MATE)
            picker.filter = NO_QUIETS;
        if (principal && score > alpha)
            extend_line(node, move);
        alpha = ct_max(alpha, score);
    }
    return best;
}

/* `depth` is 0 at the horizon, and falls from there. The table is left alone: waiting for memory
 * takes longer than evaluating. */
static int quiesce(ct_engine *engine, ct_node *node, int alpha, int beta, int depth) {
    if (is_draw(engine, node) || is_last_ply(node))
        return 0;
    engine->selective_depth = ct_max(engine->selective_depth, node->ply);
    int best = node->ply - CT_MATE_SCORE;
    if (!node->in_check)
        best = node->evaluation = evaluate(engine, node);
    return best >= beta ? best : try_captures(engine, node, alpha, beta, depth, best);
}

#endif
