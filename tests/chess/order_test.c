#include "chess/movegen.h"
#include "chess/random_position.h"
#include "support/support.h"

static void assert_list_begins(const char *fen, const char *expected) {
    const ct_position position = position_of(fen);
    ct_move_list list;
    ct_legal_moves(&position, &list);
    const char *line = "^";
    for (unsigned i = 0; i < list.count; i++)
        line =
            formatted("%s %s", line,
                      ct_move_uci(&position, list.moves[i], false, (char[CT_MOVE_TEXT_SIZE]){0}));
    assert_contains(line, formatted("^ %s", expected));
}

Test(order, victims_go_from_queen_to_pawn) {
    assert_list_begins("k7/8/2q1r3/1b3n2/3N4/1p6/8/6K1 w - -", "d4c6 d4e6 d4b5 d4f5 d4b3");
}

Test(order, aggressors_go_from_pawn_to_king) {
    assert_list_begins("k7/3R4/1B6/4K3/3n2Q1/2P5/4N3/8 w - -", "c3d4 e2d4 b6d4 d7d4 g4d4 e5d4");
}

Test(order, the_target_comes_before_the_aggressor_and_the_lower_square_first) {
    assert_list_begins("k7/8/8/6p1/1p3P1P/8/8/1Q5K w - -", "b1b4 f4g5 h4g5");
}

Test(order, promotions_go_from_queen_to_knight) {
    assert_list_begins("1n5k/P1P5/8/8/8/8/8/K7 w - -", "a7b8q a7b8r a7b8b a7b8n c7b8q");
}

Test(order, en_passant_takes_a_pawn_and_castling_stands_on_its_rooks_square) {
    assert_list_begins("7k/8/8/3pP3/2N5/8/8/K7 w - d6", "e5d6 a1b1");
    assert_list_begins("7k/8/8/8/8/8/8/R3K3 w Q -", "e1c1 a1b1");
}

Test(order, is_strict_and_loses_no_move) {
    ct_random random = {1};
    for (int round = 0; round < 3000; round++) {
        ct_position position;
        ct_move_list sorted, unsorted;
        ct_random_position(&random, &position);
        ct_legal_moves(&position, &sorted);
        ct_generate(&position, &unsorted);
        bool sound = sorted.count == unsorted.count;
        for (unsigned i = 0; i < sorted.count; i++)
            sound &= ct_is_legal(&position, sorted.moves[i]) &&
                     (!i || ct_move_rank(&position, sorted.moves[i - 1]) <
                                ct_move_rank(&position, sorted.moves[i]));
        cr_assert(sound, "round %d", round);
    }
}
