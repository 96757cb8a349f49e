/* The search's board, on a backend; board_inline.h explains the calls. Even the positions that the
 * host hashes are read back from the backend. After a failure the backend is left alone, and the
 * answers are empty while the search unwinds. */
#ifndef CT_ENGINE_BOARD_BACKEND_H
#define CT_ENGINE_BOARD_BACKEND_H

#include "engine/change.h"

/* Over a serial link, one node can take milliseconds. */
enum { NODES_BETWEEN_POLLS = 1 };

static inline bool board_record(ct_engine *engine, ct_status status) {
    engine->status = status;
    engine->stopped |= status != CT_OK;
    return status == CT_OK;
}

#define BOARD_CALL(engine, call, ...)                                                              \
    ((engine)->status == CT_OK &&                                                                  \
     board_record(engine, call((engine)->backend, __VA_ARGS__, (engine)->error)))

static inline bool board_read(ct_engine *engine, ct_node *node) {
    ct_board_status status;
    if (!BOARD_CALL(engine, ct_backend_read, &node->position) ||
        !BOARD_CALL(engine, ct_backend_status, &status))
        return false;
    node->in_check = status.check;
    return true;
}

static inline void board_load(ct_engine *engine, ct_node *root) {
    if (BOARD_CALL(engine, ct_backend_load, &root->position))
        board_read(engine, root);
}

static inline void board_captures(ct_engine *engine, const ct_node *node, ct_move_list *list) {
    (void)node;
    if (!BOARD_CALL(engine, ct_backend_list_captures, list))
        list->count = 0;
}

static inline void board_quiets(ct_engine *engine, const ct_node *node, ct_move last_capture,
                                uint64_t targets, ct_move_list *list) {
    (void)targets;
    (void)node;
    if (!BOARD_CALL(engine, ct_backend_list, last_capture, list))
        list->count = 0;
}

static inline bool board_make(ct_engine *engine, ct_node *node, ct_move move, bool listed,
                              const ct_change *change) {
    (void)change;
    if (engine->status != CT_OK)
        return false;
    const ct_status status = ct_backend_make(engine->backend, move, &node->undo, engine->error);
    if (status == CT_BAD_INPUT && !listed)
        return false;
    /* A backend that refuses a move of its own list disagrees with itself. */
    return board_record(engine, status == CT_BAD_INPUT ? CT_DIFFERENCE : status) &&
           board_read(engine, node + 1);
}

static inline bool board_pass(ct_engine *engine, ct_node *node) {
    return BOARD_CALL(engine, ct_backend_pass, &node->undo) && board_read(engine, node + 1);
}

static inline void board_unmake(ct_engine *engine, const ct_node *node) {
    (void)BOARD_CALL(engine, ct_backend_unmake, node->undo);
}

static inline int board_evaluate(ct_engine *engine, const ct_node *node) {
    (void)node;
    int score;
    return BOARD_CALL(engine, ct_backend_evaluate, &score) ? score : 0;
}

#endif
