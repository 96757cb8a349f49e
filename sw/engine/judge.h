/* What the search makes of the board's evaluation and of the table's scores. Include a board
 * first. */
#ifndef CT_ENGINE_JUDGE_H
#define CT_ENGINE_JUDGE_H

#include "engine/exchange.h"
#include "engine/state.h"

#include <stdlib.h>

enum {
    TEMPO = 12,
    FIFTY_MOVE_MARGIN = 10,
    CORRECTION_GRAIN = 64,
    CORRECTION_LIMIT = 96 * CORRECTION_GRAIN
};

CT_INLINE bool is_mate_score(int score) {
    return abs(score) >= CT_LEAST_MATE;
}

static inline int piece_material(const ct_position *position, int colour) {
    int material = 0;
    for (int kind = CT_KNIGHT; kind <= CT_QUEEN; kind++)
        material += ct_kind_value(kind) * ct_count_squares(ct_men(position, colour, kind));
    return material;
}

/* Without pawns, a lead of one minor piece, or two knights alone, seldom wins. */
CT_INLINE bool lacks_force(const ct_position *position, int colour) {
    if (ct_men(position, colour, CT_PAWN))
        return false;
    const int material = piece_material(position, colour);
    return material - piece_material(position, !colour) <= ct_kind_value(CT_BISHOP) ||
           (material == 2 * ct_kind_value(CT_KNIGHT) && !ct_men(position, colour, CT_BISHOP));
}

CT_INLINE int16_t *correction_of(ct_engine *engine, const ct_position *position) {
    const uint64_t mixed = ct_men(position, CT_WHITE, CT_PAWN) * 0x9e3779b97f4a7c15 +
                           ct_men(position, CT_BLACK, CT_PAWN) * 0xbf58476d1ce4e5b9;
    return &engine->experience.corrections[position->side][mixed >> (64 - CT_PAWN_SLOT_BITS)];
}

/* The board's score. A lead fades as the fifty moves run out, and what searches have found in this
 * pawn structure is added. */
CT_INLINE int evaluate(ct_engine *engine, const ct_node *node) {
    const ct_position *position = &node->position;
    const int correction = *correction_of(engine, position) / CORRECTION_GRAIN;
    int score = ct_clamp(board_evaluate(engine, node), CT_MOST_EVALUATION);
    if (lacks_force(position, position->side ^ (score < 0)))
        score /= 8;
    return score * (256 - node->halfmove_clock) / 256 + TEMPO + correction;
}

static inline void learn_correction(ct_engine *engine, const ct_node *node, int score, int depth) {
    int16_t *correction = correction_of(engine, &node->position);
    const int step = ct_clamp(score - node->evaluation, 128) * ct_min(depth, 12) / 2;
    *correction = (int16_t)(*correction + step - *correction * abs(step) / CORRECTION_LIMIT);
}

/* Makes a mate `plies` more distant. */
CT_INLINE int shift_mate(int score, int plies) {
    return !is_mate_score(score) ? score : score > 0 ? score - plies : score + plies;
}

/* The node's entry, with its score as seen from the root. */
CT_INLINE ct_table_entry recall(const ct_engine *engine, const ct_node *node) {
    ct_table_entry entry = ct_table_find(&engine->table, node->key);
    entry.score = (int16_t)shift_mate(entry.score, node->ply);
    return entry;
}

/* The key does not hold the clock, so a score that it may have shaped is neither kept nor used. */
CT_INLINE bool nears_fifty_moves(const ct_node *node, int depth) {
    return node->halfmove_clock + ct_max(depth, FIFTY_MOVE_MARGIN) >= CT_FIFTY_MOVES;
}

CT_INLINE void remember(ct_engine *engine, const ct_node *node, ct_move move, int score, int depth,
                        int bound) {
    ct_table_entry entry = {.key = node->key, .move = move};
    if (!nears_fifty_moves(node, depth)) {
        entry.score = (int16_t)shift_mate(score, -node->ply);
        entry.depth = (uint8_t)depth;
        entry.bound = (uint8_t)bound;
    }
    ct_table_store(&engine->table, entry);
}

/* Whether the entry's bound shows on which side of `threshold` the true score lies. */
CT_INLINE bool decides(const ct_table_entry *entry, int threshold) {
    return entry->bound & (entry->score >= threshold ? CT_LOWER_BOUND : CT_UPPER_BOUND);
}

CT_INLINE bool settles(const ct_table_entry *entry, const ct_node *node, int beta, int depth) {
    return entry->depth >= depth && decides(entry, beta) && !nears_fifty_moves(node, depth);
}

#endif
