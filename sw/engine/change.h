/* What a move changes, and the host's copy of the board, which follows those changes. The copy
 * serves keys and the order of moves; it gives no move and no verdict. */
#ifndef CT_ENGINE_CHANGE_H
#define CT_ENGINE_CHANGE_H

#include "engine/state.h"

#include <string.h>

enum { CT_NO_PLACEMENT = -1 };

/* Each is a ct_placement(). The first of each pair is the man that moves. */
typedef struct {
    int lifted[2], dropped[2];
    bool irreversible; /* a capture or a pawn's move */
} ct_change;

static inline void ct_fill_kinds(ct_node *node) {
    for (int square = 0; square < 64; square++)
        node->kinds[square] = (uint8_t)ct_kind_at(&node->position, square);
}

/* These two return the man's placement. */
CT_INLINE int ct_lift(ct_node *node, int colour, int kind, int square) {
    ct_toggle_man(&node->position, colour, kind, square);
    node->kinds[square] = CT_NO_KIND;
    return ct_placement(colour, kind, square);
}

CT_INLINE int ct_drop(ct_node *node, int colour, int kind, int square) {
    ct_toggle_man(&node->position, colour, kind, square);
    node->kinds[square] = (uint8_t)kind;
    return ct_placement(colour, kind, square);
}

/* Gives the next node the same men, with the other side to move. */
CT_INLINE void ct_follow_pass(ct_node *node) {
    ct_node *child = node + 1;
    child->position = node->position;
    memcpy(child->kinds, node->kinds, sizeof child->kinds);
    child->position.side = !node->position.side;
    child->position.en_passant = CT_NO_SQUARE;
}

/* The same after a legal move. Whether it allows en passant is left for the board to say. */
CT_INLINE ct_change ct_follow_move(ct_node *node, ct_move move) {
    const ct_position *before = &node->position;
    const int us = before->side, source = ct_move_source(move), target = ct_move_target(move);
    const int mover = node->kinds[source], occupant = node->kinds[target];
    ct_node *child = node + 1;
    ct_follow_pass(node);
    child->position.castling &=
        ~(ct_bit(source) | ct_bit(target) | (mover == CT_KING ? ct_home_rank(us) : 0));

    ct_change change = {{ct_lift(child, us, mover, source), CT_NO_PLACEMENT},
                        {CT_NO_PLACEMENT, CT_NO_PLACEMENT},
                        mover == CT_PAWN};
    if (ct_is_castling(before, move)) {
        change.lifted[1] = ct_lift(child, us, CT_ROOK, target);
        change.dropped[0] = ct_drop(child, us, CT_KING, ct_castled_king(source, target));
        change.dropped[1] = ct_drop(child, us, CT_ROOK, ct_castled_rook(source, target));
        return change;
    }
    if (occupant != CT_NO_KIND) {
        change.lifted[1] = ct_lift(child, !us, occupant, target);
        change.irreversible = true;
    } else if (ct_is_en_passant(before, move)) {
        change.lifted[1] = ct_lift(child, !us, CT_PAWN, target ^ 8);
    }
    const int promotion = ct_move_promotion(move);
    change.dropped[0] = ct_drop(child, us, promotion ? promotion : mover, target);
    return change;
}

/* What a pawn's double step passes over. */
CT_INLINE int ct_middle_square(ct_move move) {
    return (ct_move_source(move) + ct_move_target(move)) / 2;
}

CT_INLINE bool ct_is_capture(const ct_position *position, ct_move move) {
    return (position->colours[!position->side] >> ct_move_target(move) & 1) ||
           ct_is_en_passant(position, move);
}

#endif
