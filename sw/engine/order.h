/* Hands out a node's moves, the likeliest first, and lists each kind only when it is needed. Ties
 * go by the move's own bits, so the order in which a board lists them cannot matter. Include a
 * board first. */
#ifndef CT_ENGINE_ORDER_H
#define CT_ENGINE_ORDER_H

#include "chess/movegen.h"
#include "engine/exchange.h"
#include "engine/step.h"

#include <stdlib.h>

enum { HISTORY_LIMIT = 8192, PROMOTION_MERIT = 4 * HISTORY_LIMIT };

typedef enum {
    HASH_MOVE,
    LIST_CAPTURES,
    GOOD_CAPTURES,
    KILLER,
    LIST_QUIETS,
    QUIETS,
    LOSING_CAPTURES
} move_stage;

typedef struct {
    move_stage stage;
    bool listed;      /* the move last handed out came from the board, so it is legal */
    bool skip_quiets; /* the caller may set this at any time; promotions to queen still come */
    ct_move hash_move, killer, last_capture;
    unsigned count, losing_count, losing_done;
    ct_move losing[CT_MAX_MOVES];
    int64_t ranked[CT_MAX_MOVES]; /* merit * 2^16 + move */
} move_picker;

CT_INLINE void start_picker(move_picker *picker, ct_move hash_move, ct_move killer,
                            bool skip_quiets) {
    picker->stage = HASH_MOVE;
    picker->skip_quiets = skip_quiets;
    picker->hash_move = hash_move;
    picker->killer = killer == hash_move ? CT_NO_MOVE : killer;
    picker->last_capture = CT_NO_MOVE;
    picker->count = picker->losing_count = picker->losing_done = 0;
}

CT_INLINE int quiet_placement(const ct_position *position, ct_move move) {
    return ct_placement(position->side, ct_kind_at(position, ct_move_source(move)),
                        ct_move_target(move));
}

/* How well the quiet move has done: anywhere, and after each of the last two moves. */
CT_INLINE int history_of(const ct_engine *engine, const ct_node *node, ct_move move) {
    const int placement = quiet_placement(&node->position, move);
    return engine->experience.quiets[node->position.side][move & 0xfff] + node->replies[placement] +
           node[-1].replies[placement];
}

CT_INLINE void nudge(int16_t *history, int bonus) {
    *history = (int16_t)(*history + bonus - *history * abs(bonus) / HISTORY_LIMIT);
}

CT_INLINE void reward(ct_engine *engine, const ct_node *node, ct_move move, int bonus) {
    const int placement = quiet_placement(&node->position, move);
    nudge(&engine->experience.quiets[node->position.side][move & 0xfff], bonus);
    nudge(&node->replies[placement], bonus);
    nudge(&node[-1].replies[placement], bonus);
}

CT_INLINE void offer(move_picker *picker, ct_move move, int64_t merit) {
    picker->ranked[picker->count] = merit * 0x10000 + move;
    picker->count += move != picker->hash_move;
}

CT_INLINE ct_move take_best(move_picker *picker) {
    int64_t best = picker->ranked[--picker->count];
    for (unsigned i = 0; i < picker->count; i++) {
        const int64_t other = picker->ranked[i];
        picker->ranked[i] = other < best ? other : best;
        best = other < best ? best : other;
    }
    return (ct_move)best;
}

/* Captures keep the chip's order. */
static inline void rank_captures(ct_engine *engine, const ct_node *node, move_picker *picker) {
    ct_move_list list;
    board_captures(engine, node, &list);
    picker->last_capture = last_of(&list);
    for (unsigned i = 0; i < list.count; i++)
        offer(picker, list.moves[i], -(int64_t)ct_move_rank(&node->position, list.moves[i]));
}

static inline void rank_quiets(ct_engine *engine, const ct_node *node, move_picker *picker) {
    ct_move_list list;
    board_quiets(engine, node, picker->last_capture, &list);
    for (unsigned i = 0; i < list.count; i++) {
        const ct_move move = list.moves[i];
        if (ct_move_promotion(move) == CT_QUEEN)
            offer(picker, move, PROMOTION_MERIT);
        else if (move != picker->killer && !picker->skip_quiets)
            offer(picker, move,
                  ct_move_promotion(move) ? -PROMOTION_MERIT : history_of(engine, node, move));
    }
}

CT_INLINE bool may_promote(const ct_position *position) {
    const int us = position->side;
    return ct_forward(us, ct_men(position, us, CT_PAWN)) & ct_home_rank(!us) &
           ~ct_occupied(position);
}

/* CT_NO_MOVE at the end. */
CT_INLINE ct_move next_move(ct_engine *engine, const ct_node *node, move_picker *picker) {
    const ct_position *position = &node->position;
    picker->listed = true;
    switch (picker->stage) {
    case HASH_MOVE:
        picker->stage = LIST_CAPTURES;
        if (picker->hash_move) {
            picker->listed = false;
            return picker->hash_move;
        }
        /* fall through */
    case LIST_CAPTURES:
        rank_captures(engine, node, picker);
        picker->stage = GOOD_CAPTURES;
        /* fall through */
    case GOOD_CAPTURES:
        while (picker->count) {
            const ct_move move = take_best(picker);
            if (ct_exchange_reaches(position, move, 0))
                return move;
            picker->losing[picker->losing_count++] = move;
        }
        /* fall through */
    case KILLER:
        picker->stage = LIST_QUIETS;
        if (picker->killer && !picker->skip_quiets && !ct_is_capture(position, picker->killer)) {
            picker->listed = false;
            return picker->killer;
        }
        /* fall through */
    case LIST_QUIETS:
        if (!picker->skip_quiets || may_promote(position))
            rank_quiets(engine, node, picker);
        picker->stage = QUIETS;
        /* fall through */
    case QUIETS:
        if (picker->count && (!picker->skip_quiets || may_promote(position))) {
            const ct_move move = take_best(picker);
            if (!picker->skip_quiets || ct_move_promotion(move) == CT_QUEEN)
                return move;
        }
        picker->stage = LOSING_CAPTURES;
        /* fall through */
    default:
        return picker->losing_done < picker->losing_count ? picker->losing[picker->losing_done++]
                                                          : CT_NO_MOVE;
    }
}

#endif
