#include "design/pseudo_legal.h"

#include "chess/position.h"

static uint64_t pawn_targets(const ct_shown_board *board, int source) {
    const int us = board->position.side;
    const uint64_t empty = ~ct_occupied(&board->position);
    const uint64_t passed = board->passed == CT_NO_SQUARE ? 0 : ct_bit(board->passed);
    const uint64_t third_rank = ct_forward(us, ct_forward(us, ct_home_rank(us)));
    const uint64_t step = ct_forward(us, ct_bit(source)) & empty;
    return step | (ct_forward(us, step & third_rank) & empty) |
           (ct_pawn_attacks(us, ct_bit(source)) & (board->position.colours[!us] | passed));
}

bool ct_is_pseudo_legal(const ct_shown_board *board, ct_move move) {
    const ct_position *position = &board->position;
    const int source = ct_move_source(move), target = ct_move_target(move);
    const int kind = ct_kind_at(position, source);
    const bool promotes = kind == CT_PAWN && ct_home_rank(!position->side) & ct_bit(target);
    if (promotes != (ct_move_promotion(move) != 0))
        return false;
    if (ct_is_castling(position, move))
        return kind == CT_KING && position->castling & ct_bit(target) &&
               !(ct_between(source, target) & ct_occupied(position));
    if (kind == CT_PAWN)
        return pawn_targets(board, source) & ct_bit(target);
    return ct_piece_attacks(kind, source, ct_occupied(position)) & ct_bit(target);
}
