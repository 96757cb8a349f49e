#include "compare/faulty/board.h"

#include <stddef.h>

static void add(move_list *list, move m) {
    if (list->count < (planted[list_holds_128] ? 128 : MOST_MOVES))
        list->moves[list->count++] = m;
}

static void add_pawn_move(move_list *list, int from, int to) {
    if (to / 8 % 7) {
        add(list, (move){from, .to = to});
        return;
    }
    if (planted[no_capturing_promotion] && from % 8 != to % 8)
        return;
    const char *kinds = planted[no_bishop_promotion] ? "qrn"
                        : planted[promotion_to_king] ? "qrbnk"
                                                     : "qrbn";
    for (; *kinds; kinds++)
        add(list, (move){from, to, .promotion = *kinds});
}

static void add_pawn_moves(const board *b, int from, move_list *list) {
    const int up = b->black ? -1 : 1, rank = b->black ? 7 - from / 8 : from / 8;
    const int one = step(from, 0, up), two = step(from, 0, 2 * up);
    if (one == NOWHERE)
        return;
    const bool ahead =
        planted[pawn_captures_ahead] && is_of(b, one, !b->black) && kind_at(b, one) != 'k';
    if (!b->men[one] || ahead)
        add_pawn_move(list, from, one);
    if ((rank == 1 || (rank == 2 && planted[double_step_from_third_rank])) && !b->men[two] &&
        (!b->men[one] || planted[double_step_jumps]))
        add_pawn_move(list, from, two);
    for (int side = -1; side <= 1; side += 2) {
        const int to = planted[pawn_wraps] ? one + side : step(one, side, 0);
        if (to < 0 || to > 63)
            continue;
        if (is_of(b, to, !b->black) && kind_at(b, to) != 'k')
            add_pawn_move(list, from, to);
        else if (to == b->passed && !b->men[to] && rank == 4 && !planted[no_en_passant] &&
                 !(side < 0 && planted[en_passant_to_the_right_only]))
            add(list, (move){from, to, .en_passant = true});
    }
}

static void add_way(const board *b, int from, const int way[2], move_list *list) {
    enum { H7 = 55, F8 = 61 };
    const char kind = kind_at(b, from);
    int length = kind == 'n' || kind == 'k'                   ? 1
                 : kind == 'b' && planted[bishop_stops_short] ? 6
                                                              : 7;
    for (int to = from; length--;) {
        to = kind == 'n' && planted[knight_wraps] ? to + way[0] + 8 * way[1]
                                                  : step(to, way[0], way[1]);
        if (to < 0 || to > 63 || (planted[knight_table_typo] && from == H7 && to == F8))
            return;
        const char victim = kind_at(b, to);
        if (victim != 'k' && (!is_of(b, to, b->black) ||
                              (planted[king_captures_own_pawn] && kind == 'k' && victim == 'p')))
            add(list, (move){from, .to = to});
        if (planted[queen_captures_twice] && kind == 'q' && is_of(b, to, !b->black))
            add(list, (move){from, .to = to});
        if (victim && !(planted[rook_jumps_pawns] && kind == 'r' && victim == 'p'))
            return;
    }
}

static void add_castling(const board *b, int way, move_list *list) {
    const int king = b->black ? 60 : 4, rook = way > 0 ? king + 3 : king - 4;
    if (!(b->rights >> (2 * b->black + (way < 0)) & 1) || b->men[king] != man_of('k', b->black) ||
        (planted[no_long_castling_for_black] && b->black && way < 0))
        return;
    for (int square = king + way; square != rook; square += way)
        if (b->men[square] && !(planted[castling_past_a_knight] && square % 8 == 1))
            return;
    const bool must_be_safe[] = {
        !planted[castling_out_of_check], !planted[castling_through_check], false,
        planted[way > 0 ? castling_needs_safe_rook : castling_needs_b_file_safe]};
    for (int i = 0; i < 4; i++)
        if (must_be_safe[i] && attackers(b, king + i * way, !b->black,
                                         i && planted[castling_ignores_pawns] ? "nbrqk" : NULL))
            return;
    add(list, (move){king, king + 2 * way, .castling = true});
}

void list_candidates(const board *b, move_list *list) {
    list->count = 0;
    add_castling(b, 1, list);
    add_castling(b, -1, list);
    for (int from = 0; from < 64; from++) {
        if (!is_of(b, from, b->black))
            continue;
        const char kind = kind_at(b, from);
        const int first = kind == 'n' ? 8 : kind == 'b' ? 4 : 0;
        const int end = kind == 'n' ? 16 : kind == 'r' ? 4 : 8;
        if (kind == 'p')
            add_pawn_moves(b, from, list);
        else
            for (int i = first; i < end; i++)
                add_way(b, from, WAYS[i], list);
    }
}
