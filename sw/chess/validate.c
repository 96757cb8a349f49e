/* Which positions ChipTest accepts. */
#include "base/error.h"
#include "chess/notation.h"
#include "chess/position.h"

static bool bitboards_agree(const ct_position *position) {
    uint64_t men = 0, doubled = position->colours[CT_WHITE] & position->colours[CT_BLACK];
    for (int kind = CT_PAWN; kind <= CT_KING; kind++) {
        doubled |= men & position->kinds[kind];
        men |= position->kinds[kind];
    }
    return !doubled && men == ct_occupied(position) && position->side <= CT_BLACK;
}

static bool several(uint64_t squares) {
    return (squares & (squares - 1)) != 0;
}

static bool castling_is_sound(const ct_position *position) {
    uint64_t allowed = 0;
    for (int colour = CT_WHITE; colour <= CT_BLACK; colour++) {
        const uint64_t king = ct_men(position, colour, CT_KING) & ct_home_rank(colour);
        const uint64_t rooks =
            position->castling & ct_men(position, colour, CT_ROOK) & ct_home_rank(colour);
        if (king && !several(rooks & (king - 1)) && !several(rooks & ~(king - 1)))
            allowed |= rooks;
    }
    return position->castling == allowed;
}

ct_status ct_position_validate(const ct_position *position, ct_error *error) {
    if (!bitboards_agree(position))
        return CT_FAIL(error, CT_BAD_INPUT, "the position's bitboards contradict each other");
    for (int colour = CT_WHITE; colour <= CT_BLACK; colour++) {
        const uint64_t kings = ct_men(position, colour, CT_KING);
        if (!kings || several(kings))
            return CT_FAIL(error, CT_BAD_INPUT, "%s has %d kings, and needs exactly one",
                           ct_colour_name(colour), ct_count_squares(kings));
    }
    const uint64_t stray_pawns = position->kinds[CT_PAWN] & (CT_RANK_1 | CT_RANK_8);
    if (stray_pawns)
        return CT_FAIL(error, CT_BAD_INPUT, "a pawn stands on a back rank, at %s",
                       ct_square_name(ct_first_square(stray_pawns)));
    const int waiting = !position->side;
    if (ct_attackers(position, position->side, ct_king_square(position, waiting),
                     ct_occupied(position)))
        return CT_FAIL(error, CT_BAD_INPUT, "%s is in check, but is not the side to move",
                       ct_colour_name(waiting));
    if (!castling_is_sound(position))
        return CT_FAIL(error, CT_BAD_INPUT, "a castling right lacks its king or its rook");
    const int passed = position->en_passant;
    if (passed != CT_NO_SQUARE &&
        !(ct_could_have_passed(position, passed) && ct_en_passant_capturers(position, passed)))
        return CT_FAIL(error, CT_BAD_INPUT, "the en passant square has no legal capture");
    return CT_OK;
}
