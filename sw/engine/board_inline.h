/* The search's board, in software. board_backend.h has the same calls.
 *
 * Every position is evaluated as it is made. What that finds of attacks and pins then gives the
 * check, and most captures, without a pass of the generator. */
#ifndef CT_ENGINE_BOARD_INLINE_H
#define CT_ENGINE_BOARD_INLINE_H

#include "chess/movegen.h"
#include "engine/change.h"
#include "engine/chip_order.h"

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

/* Fills in the rest of the node's findings, from its position and its first two sums. */
static inline void survey(const ct_engine *engine, ct_node *node) {
    const ct_position *position = &node->position;
    ct_findings *found = &node->findings;
    ct_planes planes[2];
    int counts[CT_TERMS] = {0};
    ct_count_board_terms(position, planes, counts);
    found->sum =
        found->table_sum + found->pawn_sum + weigh(engine, counts, CT_PAWN_TERMS, CT_TERMS);
    found->attacks[CT_WHITE] = planes[CT_WHITE].attacks;
    found->attacks[CT_BLACK] = planes[CT_BLACK].attacks;
    found->pinned = planes[CT_WHITE].pins | planes[CT_BLACK].pins;
    node->in_check = found->attacks[!position->side] & ct_men(position, position->side, CT_KING);
}

/* Takes the root's position, and sets its `in_check`. */
static inline void board_load(ct_engine *engine, ct_node *root) {
    root->findings.pawn_sum = weigh_pawns(engine, &root->position);
    root->findings.table_sum = ct_table_sum(&root->position, ct_default_weights());
    survey(engine, root);
}

/* A node's captures, in the chip's order. Those that need more rules than pins are listed at the
 * start; the usual ones are found one at a time, since the first often ends the search. */
typedef struct {
    uint64_t victims, aggressors; /* still to come; the aggressors are those of `target` */
    int target;
    unsigned taken;
    ct_move_list list;
} capture_stream;

static __attribute__((noinline)) void list_captures(const ct_position *position,
                                                    ct_move_list *list) {
    ct_generate_between(position, ~UINT64_C(0), position->colours[!position->side], list);
    if (position->en_passant != CT_NO_SQUARE)
        for (uint64_t pawns = ct_en_passant_capturers(position, position->en_passant); pawns;)
            list->moves[list->count++] = ct_move_of(ct_pop_square(&pawns), position->en_passant, 0);
    ct_sort_moves(position, list);
}

/* Captures on squares other than `targets` may be left out, unless they promote or are en passant.
 */
CT_INLINE void board_start_captures(ct_engine *engine, const ct_node *node, uint64_t targets,
                                    capture_stream *stream) {
    (void)engine;
    const ct_position *position = &node->position;
    const int us = position->side;
    stream->victims = stream->aggressors = stream->taken = stream->list.count = 0;
    stream->target = 0;
    if (node->in_check || position->en_passant != CT_NO_SQUARE ||
        (ct_men(position, us, CT_PAWN) & ct_ranks(us, 7, 7)))
        list_captures(position, &stream->list);
    else
        stream->victims = node->findings.attacks[us] & position->colours[!us] & targets;
}

CT_INLINE uint64_t legal_aggressors(const ct_node *node, int target) {
    const ct_position *position = &node->position;
    const int us = position->side;
    uint64_t men = ct_attackers(position, us, target, ct_occupied(position));
    men &= ~(position->kinds[CT_KING] & -(node->findings.attacks[!us] >> target & 1));
    if (men & node->findings.pinned)
        men &= ~node->findings.pinned | ct_line_through(ct_king_square(position, us), target);
    return men;
}

/* CT_NO_MOVE at the end. */
CT_INLINE ct_move board_next_capture(const ct_node *node, capture_stream *stream) {
    while (!stream->aggressors) {
        if (!stream->victims)
            return stream->taken < stream->list.count ? stream->list.moves[stream->taken++]
                                                      : CT_NO_MOVE;
        stream->target = ct_first_square(ct_most_valuable(&node->position, stream->victims));
        stream->victims ^= ct_bit(stream->target);
        stream->aggressors = legal_aggressors(node, stream->target);
    }
    const int source = ct_first_square(ct_least_valuable(&node->position, stream->aggressors));
    stream->aggressors ^= ct_bit(source);
    return ct_move_of(source, stream->target, 0);
}

/* The other moves, in any order, once `captures` has started. Moves to squares other than `targets`
 * may be left out. */
static inline void board_quiets(ct_engine *engine, const ct_node *node,
                                const capture_stream *captures, uint64_t targets,
                                ct_move_list *list) {
    (void)engine;
    (void)captures;
    const ct_position *position = &node->position;
    ct_generate_between(position, ~UINT64_C(0), targets & ~position->colours[!position->side],
                        list);
    if (position->en_passant != CT_NO_SQUARE)
        for (unsigned i = list->count; i--;)
            if (ct_is_en_passant(position, list->moves[i]))
                list->moves[i] = list->moves[--list->count];
}

/* At least the squares that the waiting side attacks. */
CT_INLINE uint64_t board_guarded(const ct_node *node) {
    return node->findings.attacks[!node->position.side];
}

/* False if the move, which is not `listed` but remembered from elsewhere, is illegal. */
CT_INLINE bool board_make(ct_engine *engine, ct_node *node, ct_move move, bool listed) {
    (void)engine;
    return listed || ct_is_legal(&node->position, move);
}

/* Once the host's copy has followed that move, sets the next node's `in_check` and en passant. */
CT_INLINE bool board_judge_move(ct_engine *engine, ct_node *node, ct_move move,
                                const ct_change *change) {
    ct_node *child = node + 1;
    ct_position *position = &child->position;
    ct_pair table_sum = node->findings.table_sum;
    for (int i = 0; i < 2; i++) {
        if (change->lifted[i] != CT_NO_PLACEMENT)
            table_sum -= engine->placement_weights[change->lifted[i]];
        if (change->dropped[i] != CT_NO_PLACEMENT)
            table_sum += engine->placement_weights[change->dropped[i]];
    }
    child->findings.table_sum = table_sum;
    child->findings.pawn_sum = node->findings.pawn_sum;
    if (position->kinds[CT_PAWN] != node->position.kinds[CT_PAWN]) {
        child->findings.pawn_sum = weigh_pawns(engine, position);
        const int source = ct_move_source(move), target = ct_move_target(move);
        const uint64_t neighbours =
            ct_beside(ct_bit(target)) & ct_men(position, position->side, CT_PAWN);
        if (((source ^ target) == 16) & (node->kinds[source] == CT_PAWN) & (neighbours != 0) &&
            ct_en_passant_capturers(position, ct_middle_square(move)))
            position->en_passant = (uint8_t)ct_middle_square(move);
    }
    survey(engine, child);
    return true;
}

/* A null move, out of check, which the host's copy has followed. */
static inline bool board_pass(ct_engine *engine, ct_node *node) {
    (void)engine;
    node[1].in_check = false;
    node[1].findings = node->findings;
    return true;
}

/* Goes back to `node`, which here still has its own copy. */
static inline void board_unmake(ct_engine *engine, const ct_node *node) {
    (void)engine;
    (void)node;
}

CT_INLINE int board_evaluate(ct_engine *engine, const ct_node *node) {
    (void)engine;
    return ct_blend(&node->position, node->findings.sum);
}

#endif
