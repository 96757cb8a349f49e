#include "chess/random_position.h"
#include "support/support.h"

static void assert_holds(ct_backend *backend, const ct_position *expected) {
    ct_position held;
    ASSERT_OK(ct_backend_read(backend, &held, &error));
    if (!ct_position_equal(&held, expected))
        cr_assert_fail("the board is not %s", ct_fen_write(expected, (char[CT_FEN_SIZE]){0}));
}

static void step_through_moves(ct_backend *backend, const ct_position *position) {
    ct_move_list list;
    ct_legal_moves(position, &list);
    ct_move move = CT_NO_MOVE;
    for (unsigned i = 0; i <= list.count; i++) {
        ASSERT_OK(ct_backend_next(backend, move, &move, &error));
        if (move != (i < list.count ? list.moves[i] : CT_NO_MOVE))
            cr_assert_fail("move %u is out of order", i);
        if (move == CT_NO_MOVE)
            return;
        ct_position child = *position;
        ct_undo undo = 0;
        ct_play(&child, move);
        ASSERT_OK(ct_backend_make(backend, move, &undo, &error));
        assert_holds(backend, &child);
        ASSERT_OK(ct_backend_unmake(backend, undo, &error));
        assert_holds(backend, position);
    }
}

Test(software_backend, steps_through_makes_and_unmakes_every_move) {
    ct_backend *backend = open_backend("sw");
    ct_random random = {1};
    for (int round = 0; round < 3000; round++) {
        ct_position position;
        ct_random_position(&random, &position);
        ASSERT_OK(ct_backend_load(backend, &position, &error));
        step_through_moves(backend, &position);
    }
    ct_backend_close(backend);
}

Test(software_backend, of_all_16_bit_words_only_the_moves_are_legal) {
    ct_backend *backend = open_backend("sw");
    const ct_position kiwipete = position_of(KIWIPETE);
    ASSERT_OK(ct_backend_load(backend, &kiwipete, &error));
    unsigned moves = 0;
    for (unsigned word = 0; word <= UINT16_MAX; word++) {
        bool legal = false;
        cr_assert_eq(ct_backend_is_legal(backend, (ct_move)word, &legal, NULL), CT_OK);
        moves += legal;
    }
    cr_assert_eq(moves, 48);
    ct_backend_close(backend);
}

Test(software_backend, refusals_leave_the_board_as_it_was) {
    ct_backend *backend = open_backend(NULL);
    const ct_position start = position_of(CT_START_FEN), empty = {.en_passant = CT_NO_SQUARE};
    ct_move move = ct_move_of(12, 36, 0);
    uint64_t word;
    ASSERT_FAILS(ct_backend_make(backend, move, &word, &error), CT_BAD_INPUT, "e2 to e5");
    ASSERT_FAILS(ct_backend_next(backend, move, &move, &error), CT_BAD_INPUT, "not legal");
    ASSERT_FAILS(ct_backend_load(backend, &empty, &error), CT_BAD_INPUT, "0 kings");
    ASSERT_FAILS(ct_backend_perft(backend, 32, true, &word, &error), CT_BAD_INPUT, "0 to 31");
    assert_holds(backend, &start);
    ct_backend_close(backend);
}
