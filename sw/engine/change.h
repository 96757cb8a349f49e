/* The men that a move lifts and drops, for whatever is kept up move by move. */
#ifndef CT_ENGINE_CHANGE_H
#define CT_ENGINE_CHANGE_H

#include "engine/state.h"

enum { CT_NO_PLACEMENT = -1 };

/* Each is a ct_placement(). The first of each pair is the man that moves. */
typedef struct {
    int lifted[2], dropped[2];
    bool irreversible; /* a capture or a pawn's move */
} ct_change;

CT_INLINE ct_change ct_change_of(const ct_position *position, ct_move move) {
    const int us = position->side, source = ct_move_source(move), target = ct_move_target(move);
    if (ct_is_castling(position, move))
        return (ct_change){{ct_placement(us, CT_KING, source), ct_placement(us, CT_ROOK, target)},
                           {ct_placement(us, CT_KING, ct_castled_king(source, target)),
                            ct_placement(us, CT_ROOK, ct_castled_rook(source, target))},
                           false};
    const int mover = ct_kind_at(position, source);
    const int arrival = ct_move_promotion(move) ? ct_move_promotion(move) : mover;
    int victim = CT_NO_PLACEMENT;
    if (position->colours[!us] >> target & 1)
        victim = ct_placement(!us, ct_kind_at(position, target), target);
    else if (ct_is_en_passant(position, move))
        victim = ct_placement(!us, CT_PAWN, target ^ 8);
    return (ct_change){{ct_placement(us, mover, source), victim},
                       {ct_placement(us, arrival, target), CT_NO_PLACEMENT},
                       mover == CT_PAWN || victim != CT_NO_PLACEMENT};
}

CT_INLINE bool ct_is_capture(const ct_position *position, ct_move move) {
    return (position->colours[!position->side] >> ct_move_target(move) & 1) ||
           ct_is_en_passant(position, move);
}

#endif
