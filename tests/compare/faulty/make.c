#include "compare/faulty/board.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static int right_of_corner(int square) {
    return square == 7 ? 1 : square == 0 ? 2 : square == 63 ? 4 : square == 56 ? 8 : 0;
}

static void swap_castling_rook(board *b, move m) {
    const int corner = m.to > m.from ? m.from + 3 : m.from - 4, beside = (m.from + m.to) / 2;
    const char man = b->men[corner];
    b->men[corner] = b->men[beside];
    b->men[beside] = man;
}

static void update_rights(board *b, move m, char kind) {
    const int both = 3 << 2 * b->black;
    if (kind == 'k' && (m.castling || !planted[king_move_keeps_rights]))
        b->rights &= ~both;
    if (right_of_corner(m.from) & both && planted[rook_move_drops_both_rights])
        b->rights &= ~both;
    if (!planted[rook_move_keeps_right])
        b->rights &= ~right_of_corner(m.from);
    if (!planted[rook_capture_keeps_right] && !planted[rook_move_keeps_right])
        b->rights &= ~right_of_corner(m.to);
}

undo make(board *b, move m) {
    const undo u = {b->men[m.from], b->men[m.to], b->rights, b->passed};
    const char kind = kind_at(b, m.from);
    if (m.en_passant && planted[crash_at_en_passant])
        raise(SIGKILL);
    if (m.en_passant && planted[hang_at_en_passant])
        pause();
    b->men[m.from] = 0;
    b->men[m.to] = u.mover;
    if (m.promotion)
        b->men[m.to] = man_of(planted[promotion_makes_a_queen] ? 'q' : m.promotion, b->black);
    if ((m.en_passant && m.to == b->passed && !planted[en_passant_leaves_pawn]) ||
        (m.to == b->passed && planted[en_passant_by_any_man]))
        b->men[m.to ^ 8] = 0;
    if (m.castling && !planted[castling_leaves_rook])
        swap_castling_rook(b, m);
    update_rights(b, m, kind);
    if (kind == 'p' && abs(m.to - m.from) == 16 && !planted[en_passant_square_not_set])
        b->passed = (m.from + m.to) / 2;
    else if (m.en_passant || !planted[en_passant_square_not_cleared])
        b->passed = NOWHERE;
    b->black = !b->black;
    return u;
}

void unmake(board *b, move m, undo u) {
    b->black = !b->black;
    b->men[m.from] = planted[unmake_keeps_promoted_man] ? b->men[m.to] : u.mover;
    b->men[m.to] = m.promotion && planted[unmake_loses_promotions_victim] ? 0 : u.victim;
    if (m.en_passant || (m.to == u.passed && planted[en_passant_by_any_man]))
        b->men[planted[unmake_misplaces_passed_pawn] ? m.to : m.to ^ 8] = man_of('p', !b->black);
    if (m.castling && !planted[castling_leaves_rook] && !planted[unmake_leaves_castled_rook])
        swap_castling_rook(b, m);
    if (!planted[unmake_forgets_rights])
        b->rights = u.rights;
    b->passed = planted[unmake_forgets_en_passant_square] ? NOWHERE : u.passed;
}
