/* The search's board, on the software generator. board_backend.h has the same calls. */
#ifndef CT_ENGINE_BOARD_INLINE_H
#define CT_ENGINE_BOARD_INLINE_H

#include "chess/movegen.h"
#include "engine/change.h"

enum { NODES_BETWEEN_POLLS = 1024 };

/* Takes the root's position, and sets its `in_check`. */
static inline void board_load(ct_engine *engine, ct_node *root) {
    (void)engine;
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

/* `last_capture` ended board_captures()'s list, or is CT_NO_MOVE if that was empty. */
static inline void board_quiets(ct_engine *engine, const ct_node *node, ct_move last_capture,
                                ct_move_list *list) {
    (void)engine;
    (void)last_capture;
    const ct_position *position = &node->position;
    ct_generate_between(position, ~UINT64_C(0), ~position->colours[!position->side], list);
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
    return true;
}

/* Goes back to `node`, which here still has its own copy. */
static inline void board_unmake(ct_engine *engine, const ct_node *node) {
    (void)engine;
    (void)node;
}

static inline int board_evaluate(ct_engine *engine, const ct_node *node) {
    int counts[CT_TERMS];
    ct_count_terms(&node->position, counts);
    ct_pair sum = node->table_sum;
#pragma GCC unroll 16
    for (int term = 0; term < CT_TERMS; term++)
        sum += counts[term] * engine->term_weights[term];
    return ct_blend(&node->position, sum);
}

#endif
