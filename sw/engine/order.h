/* Hands out a node's moves, the likeliest first, and lists each kind only when it is needed. Ties
 * go by the move's own bits, so the order in which a board lists them cannot matter. Include a
 * board first. */
#ifndef CT_ENGINE_ORDER_H
#define CT_ENGINE_ORDER_H

#include "chess/movegen.h"
#include "engine/exchange.h"
#include "engine/step.h"

#include <stdlib.h>
#include <string.h>

enum {
    HISTORY_LIMIT = 8192,
    CHECK_MERIT = 3 * HISTORY_LIMIT + 1,
    PROMOTION_MERIT,
    MERIT_BIAS = 0x8000,
    LANES = 8
};

/* Which quiet moves are wanted, besides promotions to queen. */
typedef enum { ALL_QUIETS, SAFE_CHECKS, NO_QUIETS } quiet_filter;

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
    bool listed;         /* the move last handed out came from the board, so it is legal */
    quiet_filter filter; /* the caller may narrow it at any time */
    ct_move hash_move, killer, last_capture;
    unsigned captures_done, losing_count, losing_done, quiets_left, quiet_count;
    uint32_t ceiling;                      /* the quiet moves above it have been handed out */
    ct_move_list captures;                 /* the losing ones gather at its front */
    uint32_t quiets[CT_MAX_MOVES + LANES]; /* merit, then the move, in 16 bits each */
} move_picker;

CT_INLINE void start_picker(move_picker *picker, ct_move hash_move, ct_move killer,
                            quiet_filter filter) {
    picker->stage = HASH_MOVE;
    picker->filter = filter;
    picker->hash_move = hash_move;
    picker->killer = killer == hash_move ? CT_NO_MOVE : killer;
    picker->captures_done = picker->losing_count = picker->losing_done = picker->quiets_left = 0;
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

static inline void rank_captures(ct_engine *engine, const ct_node *node, move_picker *picker) {
    board_captures(engine, node, &picker->captures);
    picker->last_capture = last_of(&picker->captures);
    if (picker->captures.count > 1)
        ct_sort_moves(&node->position, &picker->captures);
}

/* Where each kind would aim at the enemy's king. Like an exchange's value, this is a guess that
 * only picks among the board's moves; whether one gives check is the board's verdict. */
CT_INLINE uint64_t find_aiming_squares(const ct_position *position, uint64_t squares[6]) {
    const int them = !position->side, king = ct_king_square(position, them);
    squares[CT_PAWN] = ct_pawn_attacks(them, ct_bit(king));
    squares[CT_KNIGHT] = ct_lines_of[king].knight;
    squares[CT_BISHOP] = ct_bishop_attacks(king, ct_occupied(position));
    squares[CT_ROOK] = ct_rook_attacks(king, ct_occupied(position));
    squares[CT_QUEEN] = squares[CT_BISHOP] | squares[CT_ROOK];
    squares[CT_KING] = 0;
    return squares[CT_KNIGHT] | squares[CT_QUEEN];
}

static inline void rank_quiets(ct_engine *engine, const ct_node *node, move_picker *picker) {
    const ct_position *position = &node->position;
    uint64_t aiming[6], targets = find_aiming_squares(position, aiming);
    targets = picker->filter == ALL_QUIETS ? ~UINT64_C(0) : targets | ct_home_rank(!position->side);
    ct_move_list list;
    board_quiets(engine, node, picker->last_capture, targets, &list);
    unsigned count = 0;
    for (unsigned i = 0; i < list.count; i++) {
        const ct_move move = list.moves[i];
        int merit = history_of(engine, node, move);
        if (ct_move_promotion(move))
            merit = ct_move_promotion(move) == CT_QUEEN ? PROMOTION_MERIT : -PROMOTION_MERIT;
        else if ((aiming[ct_kind_at(position, ct_move_source(move))] >> ct_move_target(move) & 1) &&
                 ct_exchange_reaches(position, move, 0))
            merit = CHECK_MERIT;
        picker->quiets[count] = (uint32_t)(merit + MERIT_BIAS) << 16 | move;
        count += (move != picker->hash_move) & (move != picker->killer);
    }
    memset(picker->quiets + count, 0, LANES * sizeof *picker->quiets);
    picker->quiet_count = picker->quiets_left = count;
    picker->ceiling = UINT32_MAX;
}

/* The best is the least far below the ceiling; for those above it, the distance wraps round. The
 * loops are shaped for the vector unit. */
CT_INLINE uint32_t take_quiet(move_picker *picker) {
    uint32_t nearest[LANES], least = UINT32_MAX;
    memset(nearest, 0xff, sizeof nearest);
    for (size_t first = 0; first < picker->quiet_count; first += LANES)
        for (size_t lane = 0; lane < LANES; lane++) {
            const uint32_t distance = picker->ceiling - picker->quiets[first + lane];
            nearest[lane] = distance < nearest[lane] ? distance : nearest[lane];
        }
    for (int lane = 0; lane < LANES; lane++)
        least = nearest[lane] < least ? nearest[lane] : least;
    picker->quiets_left--;
    picker->ceiling -= least + 1;
    return picker->ceiling + 1;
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
        while (picker->captures_done < picker->captures.count) {
            const ct_move move = picker->captures.moves[picker->captures_done++];
            if (move == picker->hash_move)
                continue;
            if (ct_exchange_reaches(position, move, 0))
                return move;
            picker->captures.moves[picker->losing_count++] = move;
        }
        /* fall through */
    case KILLER:
        picker->stage = LIST_QUIETS;
        if (picker->filter != ALL_QUIETS)
            picker->killer = CT_NO_MOVE;
        if (picker->killer && !ct_is_capture(position, picker->killer)) {
            picker->listed = false;
            return picker->killer;
        }
        /* fall through */
    case LIST_QUIETS:
        if (picker->filter != NO_QUIETS || may_promote(position))
            rank_quiets(engine, node, picker);
        picker->stage = QUIETS;
        /* fall through */
    case QUIETS:
        if (picker->quiets_left) {
            static const int least_merit[] = {-MERIT_BIAS, CHECK_MERIT, PROMOTION_MERIT};
            const uint32_t ranked = take_quiet(picker);
            if ((int)(ranked >> 16) - MERIT_BIAS >= least_merit[picker->filter])
                return (ct_move)ranked;
        }
        picker->stage = LOSING_CAPTURES;
        /* fall through */
    default:
        return picker->losing_done < picker->losing_count
                   ? picker->captures.moves[picker->losing_done++]
                   : CT_NO_MOVE;
    }
}

#endif
