/* The search's board, on a backend; board_inline.h explains the calls. After a failure the backend
 * is left alone, and the answers are empty while the search unwinds. */
#ifndef CT_ENGINE_BOARD_BACKEND_H
#define CT_ENGINE_BOARD_BACKEND_H

#include "base/error.h"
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

/* Whether the host's copy can follow the move, which says little about whether it is legal. */
static inline bool can_follow(const ct_node *node, ct_move move) {
    const ct_position *position = &node->position;
    const int source = ct_move_source(move), target = ct_move_target(move);
    const int mover = node->kinds[source], occupant = node->kinds[target];
    if (!(position->colours[position->side] >> source & 1) || occupant == CT_KING)
        return false;
    if (ct_is_castling(position, move)) {
        const uint64_t others = ct_occupied(position) ^ ct_bit(source) ^ ct_bit(target);
        return mover == CT_KING && occupant == CT_ROOK &&
               !(others & (ct_bit(ct_castled_king(source, target)) |
                           ct_bit(ct_castled_rook(source, target))));
    }
    if (ct_is_en_passant(position, move) && node->kinds[target ^ 8] != CT_PAWN)
        return false;
    return !ct_move_promotion(move) || (mover == CT_PAWN && ct_move_promotion(move) <= CT_QUEEN);
}

/* A broken chip must not lead the host outside its tables. */
static inline bool accept_move(ct_engine *engine, const ct_node *node, ct_move move) {
    return can_follow(node, move) ||
           board_record(engine, CT_FAIL(engine->error, CT_DIFFERENCE,
                                        "the backend allowed an impossible move, 0x%04x", move));
}

static inline bool accept_list(ct_engine *engine, const ct_node *node, const ct_move_list *list,
                               unsigned listed_before) {
    if (listed_before + list->count > CT_MAX_MOVES)
        return board_record(engine, CT_FAIL(engine->error, CT_DIFFERENCE,
                                            "the backend listed an impossible number of moves"));
    for (unsigned i = 0; i < list->count; i++)
        if (!accept_move(engine, node, list->moves[i]))
            return false;
    return true;
}

static inline void board_load(ct_engine *engine, ct_node *root) {
    ct_board_status status;
    if (BOARD_CALL(engine, ct_backend_load, &root->position) &&
        BOARD_CALL(engine, ct_backend_status, &status))
        root->in_check = status.check;
}

typedef struct {
    unsigned taken;
    ct_move_list list;
} capture_stream;

static inline void board_start_captures(ct_engine *engine, const ct_node *node, uint64_t targets,
                                        capture_stream *stream) {
    (void)targets;
    stream->taken = 0;
    if (!BOARD_CALL(engine, ct_backend_list_captures, &stream->list) ||
        !accept_list(engine, node, &stream->list, 0))
        stream->list.count = 0;
}

static inline ct_move board_next_capture(const ct_node *node, capture_stream *stream) {
    (void)node;
    return stream->taken < stream->list.count ? stream->list.moves[stream->taken++] : CT_NO_MOVE;
}

static inline void board_quiets(ct_engine *engine, const ct_node *node,
                                const capture_stream *captures, uint64_t targets,
                                ct_move_list *list) {
    (void)targets;
    const unsigned count = captures->list.count;
    const ct_move last_capture = count ? captures->list.moves[count - 1] : CT_NO_MOVE;
    if (!BOARD_CALL(engine, ct_backend_list, last_capture, list) ||
        !accept_list(engine, node, list, count))
        list->count = 0;
}

static inline uint64_t board_guarded(const ct_node *node) {
    (void)node;
    return ~UINT64_C(0);
}

static inline bool board_make(ct_engine *engine, ct_node *node, ct_move move, bool listed) {
    if (engine->status != CT_OK)
        return false;
    const ct_status status = ct_backend_make(engine->backend, move, &node->undo, engine->error);
    if (status == CT_BAD_INPUT && !listed)
        return false;
    /* A backend that refuses a move of its own list disagrees with itself. */
    return board_record(engine, status == CT_BAD_INPUT ? CT_DIFFERENCE : status) &&
           (listed || accept_move(engine, node, move));
}

static inline bool board_judge_move(ct_engine *engine, ct_node *node, ct_move move,
                                    const ct_change *change) {
    (void)change;
    ct_board_status status;
    if (!BOARD_CALL(engine, ct_backend_status, &status))
        return false;
    node[1].in_check = status.check;
    if (status.en_passant)
        node[1].position.en_passant = (uint8_t)ct_middle_square(move);
    return true;
}

static inline bool board_pass(ct_engine *engine, ct_node *node) {
    return BOARD_CALL(engine, ct_backend_pass, &node->undo) &&
           board_judge_move(engine, node, CT_NO_MOVE, NULL);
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
