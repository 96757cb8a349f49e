#include "compare/positions/reachable.h"

#include "chess/position.h"

#include <sys/param.h>

static int beyond(uint64_t men, int usual) {
    return MAX(ct_count_squares(men) - usual, 0);
}

static bool has_possible_men(const ct_position *position, int colour) {
    const uint64_t bishops = ct_men(position, colour, CT_BISHOP);
    const int promoted =
        beyond(ct_men(position, colour, CT_KNIGHT), 2) + beyond(bishops & CT_DARK_SQUARES, 1) +
        beyond(bishops & ~CT_DARK_SQUARES, 1) + beyond(ct_men(position, colour, CT_ROOK), 2) +
        beyond(ct_men(position, colour, CT_QUEEN), 1);
    return promoted + ct_count_squares(ct_men(position, colour, CT_PAWN)) <= 8;
}

/* Whether their man on `square` can have come, as a `kind`, from one of `origins` where it gave no
 * check. If it `captured`, its victim blocked that square. */
static bool came_from(const ct_position *position, int square, int kind, uint64_t origins,
                      bool captured) {
    const int them = !position->side, king = ct_king_square(position, position->side);
    origins &= ~ct_occupied(position) & ~(kind == CT_PAWN ? ct_home_rank(them) : 0);
    while (origins) {
        ct_position before = *position;
        ct_toggle_man(&before, them, ct_kind_at(position, square), square);
        ct_toggle_man(&before, them, kind, ct_pop_square(&origins));
        if (!ct_attackers(&before, them, king,
                          ct_occupied(&before) | (captured ? ct_bit(square) : 0)))
            return true;
    }
    return false;
}

static bool can_have_moved_last(const ct_position *position, int square) {
    const int us = position->side, kind = ct_kind_at(position, square);
    const uint64_t man = ct_bit(square);
    if (position->castling & (kind == CT_KING ? position->colours[!us] : man))
        return false;
    if (kind != CT_PAWN && came_from(position, square, kind,
                                     ct_piece_attacks(kind, square, ct_occupied(position)), true))
        return true;
    const bool was_pawn = kind == CT_PAWN || (kind != CT_KING && (man & ct_home_rank(us)));
    return was_pawn && (came_from(position, square, CT_PAWN, ct_forward(us, man), false) ||
                        came_from(position, square, CT_PAWN, ct_pawn_attacks(us, man), true));
}

bool ct_looks_reachable(const ct_setup *setup) {
    const ct_position *position = &setup->position;
    const int us = position->side, passed = setup->passed_square;
    if (!has_possible_men(position, CT_WHITE) || !has_possible_men(position, CT_BLACK))
        return false;
    if (passed != CT_NO_SQUARE)
        return came_from(position, passed ^ 8, CT_PAWN, ct_forward(us, ct_bit(passed)), false);
    if (!ct_in_check(position))
        return true;
    for (uint64_t men = position->colours[!us]; men;)
        if (can_have_moved_last(position, ct_pop_square(&men)))
            return true;
    return false;
}
