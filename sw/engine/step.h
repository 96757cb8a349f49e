/* Steps from a node to the next, with the host's bookkeeping: keys, clocks and draws. Include a
 * board first. */
#ifndef CT_ENGINE_STEP_H
#define CT_ENGINE_STEP_H

#include "chess/edwards.h"
#include "engine/change.h"

CT_INLINE uint64_t en_passant_word(const ct_position *position) {
    const int square = position->en_passant;
    return square == CT_NO_SQUARE ? 0 : ct_edwards_words[CT_EDWARDS_EN_PASSANT + square];
}

/* `key` is the next node's, but for its castling rights and its en passant square. */
CT_INLINE void arrive(ct_engine *engine, ct_node *node, uint64_t key) {
    ct_node *child = node + 1;
    if (child->position.castling != node->position.castling)
        key ^= ct_edwards_words[CT_EDWARDS_RIGHTS + ct_castling_rights(&node->position)] ^
               ct_edwards_words[CT_EDWARDS_RIGHTS + ct_castling_rights(&child->position)];
    child->key = key ^ en_passant_word(&child->position);
    engine->keys[CT_FIFTY_MOVES + child->ply] = child->key;
    child->line_length = 0;
    if (++engine->nodes >= engine->next_poll)
        ct_engine_poll(engine);
}

CT_INLINE uint64_t key_after_turn(const ct_node *node) {
    return node->key ^ ct_edwards_words[CT_EDWARDS_BLACK_TO_MOVE] ^
           en_passant_word(&node->position);
}

/* False if the move is illegal, or the search has stopped. board_unmake() takes it back. With
 * `fetch`, the next node's entry starts on its way from memory. */
static inline bool make_move(ct_engine *engine, ct_node *node, ct_move move, bool listed,
                             bool fetch) {
    if (engine->stopped || !board_make(engine, node, move, listed))
        return false;
    const ct_change change = ct_follow_move(node, move);
    uint64_t key = key_after_turn(node);
    for (int i = 0; i < 2; i++) {
        key ^= change.lifted[i] == CT_NO_PLACEMENT ? 0 : ct_edwards_words[change.lifted[i]];
        key ^= change.dropped[i] == CT_NO_PLACEMENT ? 0 : ct_edwards_words[change.dropped[i]];
    }
    if (fetch)
        __builtin_prefetch(ct_table_pair(&engine->table, key));
    if (!board_judge_move(engine, node, move, &change))
        return false;
    ct_node *child = node + 1;
    child->arrival = move;
    child->halfmove_clock = change.irreversible ? 0 : node->halfmove_clock + 1;
    child->reversible_plies = change.irreversible ? 0 : node->reversible_plies + 1;
    child->replies = engine->experience.replies[change.dropped[0]];
    arrive(engine, node, key);
    return true;
}

static inline bool make_null_move(ct_engine *engine, ct_node *node) {
    if (engine->stopped)
        return false;
    ct_follow_pass(node);
    if (!board_pass(engine, node))
        return false;
    ct_node *child = node + 1;
    child->arrival = CT_NO_MOVE;
    child->halfmove_clock = node->halfmove_clock;
    child->reversible_plies = 0;
    child->replies = engine->experience.replies[CT_PLACEMENTS];
    arrive(engine, node, key_after_turn(node));
    return true;
}

static inline void list_all_moves(ct_engine *engine, const ct_node *node, ct_move_list *list) {
    capture_stream captures;
    board_start_captures(engine, node, ~UINT64_C(0), &captures);
    board_quiets(engine, node, &captures, ~UINT64_C(0), list);
    for (ct_move move; (move = board_next_capture(node, &captures));)
        list->moves[list->count++] = move;
}

/* No series of moves can mate: a lone knight, or bishops that all keep to one colour. */
CT_INLINE bool is_dead(const ct_position *position) {
    const uint64_t *kinds = position->kinds;
    if (kinds[CT_PAWN] | kinds[CT_ROOK] | kinds[CT_QUEEN])
        return false;
    if (kinds[CT_KNIGHT])
        return !kinds[CT_BISHOP] && ct_count_squares(kinds[CT_KNIGHT]) == 1;
    return !(kinds[CT_BISHOP] & CT_DARK_SQUARES) || !(kinds[CT_BISHOP] & ~CT_DARK_SQUARES);
}

/* A position's third time is a draw. So is its second inside the tree, since the side that chose
 * to come back could do so again. */
CT_INLINE bool is_repetition(const ct_engine *engine, const ct_node *node) {
    const uint64_t *key = &engine->keys[CT_FIFTY_MOVES + node->ply];
    bool seen = false;
    for (int back = 4; back <= node->reversible_plies; back += 2)
        if (key[-back] == *key) {
            if (seen || back < node->ply)
                return true;
            seen = true;
        }
    return false;
}

static __attribute__((noinline)) bool is_mated(ct_engine *engine, const ct_node *node) {
    if (!node->in_check)
        return false;
    ct_move_list moves;
    list_all_moves(engine, node, &moves);
    return moves.count == 0;
}

CT_INLINE bool is_draw(ct_engine *engine, const ct_node *node) {
    if (node->halfmove_clock >= CT_FIFTY_MOVES)
        return !is_mated(engine, node);
    return is_dead(&node->position) || is_repetition(engine, node);
}

#endif
