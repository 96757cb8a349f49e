/* The search's board, on the software generator. board_backend.h has the same calls. */
#ifndef CT_ENGINE_BOARD_INLINE_H
#define CT_ENGINE_BOARD_INLINE_H

#include "chess/movegen.h"
#include "engine/change.h"

enum { NODES_BETWEEN_POLLS = 1024 };

CT_INLINE ct_pair weigh(const ct_engine *engine, const int counts[CT_TERMS], int first, int end) {
    ct_pair sum = 0;
#pragma GCC unroll 16
    for (int term = first; term < end; term++)
        sum += counts[term] * engine->term_weights[term];
    return sum;
}

static inline ct_pair weigh_pawns(const ct_engine *engine, const ct_position *position) {
    int counts[CT_TERMS] = {0};
    ct_count_pawn_terms(position, CT_WHITE, counts);
    ct_count_pawn_terms(position, CT_BLACK, counts);
    return weigh(engine, counts, 0, CT_PAWN_TERMS);
}

/* Takes the root's position, and sets its `in_check`. */
static inline void board_load(ct_engine *engine, ct_node *root) {
    root->pawn_sum = weigh_pawns(engine, &root->position);
    root->in_check = ct_in_check(&root->position);
    root->table_sum = ct_table_sum(&root->position, ct_default_weights());
}

/* The two lists are in any order. */
static inline void board_captures(ct_engine *engine, const ct_node *node, ct_move_list *list) {
    (void)engine;
    const ct_position *position = &node->position;
    ct_generate_between(position, ~UINT64_C(0), position->colours[!position->side], list);
    if (position->en_passant != CT_NO_SQUARE)
        for (uint64_t pawns = ct_en_passant_capturers(position, position->en_passant); pawns;)
            list->moves[list->count++] = ct_move_of(ct_pop_square(&pawns), position->en_passant, 0);
}

/* `last_capture` ended board_captures()'s list, or is CT_NO_MOVE if that was empty. Moves to
 * squares other than `targets` may be left out. */
static inline void board_quiets(ct_engine *engine, const ct_node *node, ct_move last_capture,
                                uint64_t targets, ct_move_list *list) {
    (void)engine;
    (void)last_capture;
    const ct_position *position = &node->position;
    ct_generate_between(position, ~UINT64_C(0), targets & ~position->colours[!position->side],
                        list);
    if (position->en_passant != CT_NO_SQUARE)
        for (unsigned i = list->count; i--;)
            if (ct_is_en_passant(position, list->moves[i]))
                list->moves[i] = list->moves[--list->count];
}

/* Sets the next node's `position` and `in_check`. False if the move, which is not `listed` but
 * remembered from elsewhere, is illegal. */
CT_INLINE bool board_make(ct_engine *engine, ct_node *node, ct_move move, bool listed,
                          const ct_change *change) {
    if (!listed && !ct_is_legal(&node->position, move))
        return false;
    ct_node *child = node + 1;
    child->position = node->position;
    ct_play(&child->position, move);
    child->in_check = ct_in_check(&child->position);
    const bool same_pawns = child->position.kinds[CT_PAWN] == node->position.kinds[CT_PAWN];
    child->pawn_sum = same_pawns ? node->pawn_sum : weigh_pawns(engine, &child->position);
    child->table_sum = node->table_sum;
    for (int i = 0; i < 2; i++) {
        if (change->lifted[i] != CT_NO_PLACEMENT)
            child->table_sum -= engine->placement_weights[change->lifted[i]];
        if (change->dropped[i] != CT_NO_PLACEMENT)
            child->table_sum += engine->placement_weights[change->dropped[i]];
    }
    return true;
}

/* The same for a null move, out of check. */
static inline bool board_pass(ct_engine *engine, ct_node *node) {
    (void)engine;
    ct_node *child = node + 1;
    child->position = node->position;
    child->position.side ^= 1;
    child->position.en_passant = CT_NO_SQUARE;
    child->in_check = false;
    child->table_sum = node->table_sum;
    child->pawn_sum = node->pawn_sum;
    return true;
}

/* Goes back to `node`, which here still has its own copy. */
static inline void board_unmake(ct_engine *engine, const ct_node *node) {
    (void)engine;
    (void)node;
}

static inline int board_evaluate(ct_engine *engine, const ct_node *node) {
    int counts[CT_TERMS] = {0};
    ct_count_board_terms(&node->position, counts);
    return ct_blend(&node->position, node->table_sum + node->pawn_sum +
                                         weigh(engine, counts, CT_PAWN_TERMS, CT_TERMS));
}

#endif
