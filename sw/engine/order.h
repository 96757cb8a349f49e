/* Hands out a node's moves, the likeliest first, and lists each kind only when it is needed. Ties
 * between quiet moves go by the move's own bits, so the order in which a board lists them cannot
 * matter. Include a board first. */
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
    ct_move hash_move, killer;
    uint64_t victims; /* the caller skips other captures, so they may be left out */
    unsigned losing_count, losing_done, quiets_left, quiet_count;
    uint32_t ceiling; /* the quiet moves above it have been handed out */
    capture_stream captures;
    ct_move losing[CT_MAX_MOVES];
    uint32_t quiets[CT_MAX_MOVES + LANES]; /* merit, then the move, in 16 bits each */
} move_picker;

CT_INLINE void start_picker(move_picker *picker, ct_move hash_move, ct_move killer,
                            quiet_filter filter) {
    picker->stage = HASH_MOVE;
    picker->filter = filter;
    picker->hash_move = hash_move;
    picker->killer = killer == hash_move ? CT_NO_MOVE : killer;
    picker->victims = ~UINT64_C(0);
    picker->losing_count = picker->losing_done = picker->quiets_left = 0;
}

CT_INLINE int quiet_placement(const ct_node *node, ct_move move) {
    return ct_placement(node->position.side, node->kinds[ct_move_source(move)],
                        ct_move_target(move));
}

/* How well the quiet move has done: anywhere, and after each of the last two moves. */
CT_INLINE int history_of(const ct_engine *engine, const ct_node *node, ct_move move) {
    const int placement = quiet_placement(node, move);
    return engine->experience.quiets[node->position.side][move & 0xfff] + node->replies[placement] +
           node[-1].replies[placement];
}

CT_INLINE void nudge(int16_t *history, int bonus) {
    *history = (int16_t)(*history + bonus - *history * abs(bonus) / HISTORY_LIMIT);
}

CT_INLINE void reward(ct_engine *engine, const ct_node *node, ct_move move, int bonus) {
    const int placement = quiet_placement(node, move);
    nudge(&engine->experience.quiets[node->position.side][move & 0xfff], bonus);
    nudge(&node->replies[placement], bonus);
    nudge(&node[-1].replies[placement], bonus);
}

/* ct_exchange_reaches(0), with its plainest cases settled first. */
CT_INLINE bool loses_nothing(const ct_node *node, ct_move move) {
    const ct_position *position = &node->position;
    const int source = ct_move_source(move), target = ct_move_target(move), them = !position->side;
    const int risk = ct_kind_value(node->kinds[source]) - ct_kind_value(node->kinds[target]);
    if ((risk <= 0) | !(board_guarded(node) & (ct_bit(source) | ct_bit(target))))
        return true;
    if (risk > CT_PAWN_VALUE &&
        (ct_pawn_attacks(them, ct_men(position, them, CT_PAWN)) >> target & 1))
        return false;
    return ct_exchange_reaches(position, move, 0);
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
    board_quiets(engine, node, &picker->captures, targets, &list);
    unsigned count = 0;
    for (unsigned i = 0; i < list.count; i++) {
        const ct_move move = list.moves[i];
        int merit;
        if (ct_move_promotion(move))
            merit = ct_move_promotion(move) == CT_QUEEN ? PROMOTION_MERIT : -PROMOTION_MERIT;
        else if ((aiming[node->kinds[ct_move_source(move)]] >> ct_move_target(move) & 1) &&
                 loses_nothing(node, move))
            merit = CHECK_MERIT;
        else if (picker->filter == ALL_QUIETS)
            merit = history_of(engine, node, move);
        else
            continue;
        picker->quiets[count] = (uint32_t)(merit + MERIT_BIAS) << 16 | move;
        count += (move != picker->hash_move) & (move != picker->killer);
    }
    memset(picker->quiets + count, 0, LANES * sizeof *picker->quiets);
    picker->quiet_count = picker->quiets_left = count;
    picker->ceiling = UINT32_MAX;
}

/* The best is the least far below the ceiling; for those above it, the distance wraps round. The
 * loop is shaped for the vector unit. */
CT_INLINE uint32_t take_quiet(move_picker *picker) {
    const size_t padded = (picker->quiet_count + LANES - 1) & ~(size_t)(LANES - 1);
    uint32_t least = UINT32_MAX;
    for (size_t i = 0; i < padded; i++) {
        const uint32_t distance = picker->ceiling - picker->quiets[i];
        least = distance < least ? distance : least;
    }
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
        board_start_captures(engine, node, picker->victims, &picker->captures);
        picker->stage = GOOD_CAPTURES;
        /* fall through */
    case GOOD_CAPTURES:
        for (ct_move move; (move = board_next_capture(node, &picker->captures));) {
            if (move == picker->hash_move)
                continue;
            if (loses_nothing(node, move))
                return move;
            picker->losing[picker->losing_count++] = move;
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
        return picker->losing_done < picker->losing_count ? picker->losing[picker->losing_done++]
                                                          : CT_NO_MOVE;
    }
}

#endif
