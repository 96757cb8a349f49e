/* A design as a backend, through the library. */
#include "backend/traits.h"
#include "chess/movegen.h"
#include "chess/position.h"
#include "chess/random_position.h"
#include "design/faulty_design.h"

#define PINNED_EN_PASSANT "6k1/8/8/KPp3q1/8/8/8/8 w - c6 0 1"

static const char *uci_list(ct_backend *backend) {
    ct_position position;
    ct_move_list list;
    char move[CT_MOVE_TEXT_SIZE];
    ASSERT_OK(ct_backend_read(backend, &position, &error));
    ASSERT_OK(ct_backend_list(backend, CT_NO_MOVE, &list, &error));
    const char *text = "";
    for (unsigned i = 0; i < list.count; i++)
        text = formatted("%s%s ", text, ct_move_uci(&position, list.moves[i], false, move));
    return text;
}

static const char *moves_in(const char *fen, const char *fault, const char *claims) {
    ct_setup setup;
    ct_backend *backend = open_backend(faulty_design(fault, claims));
    ASSERT_OK(ct_fen_read(fen, &setup, &error));
    ASSERT_OK(ct_backend_load_setup(backend, &setup, &error));
    const char *moves = uci_list(backend);
    ct_backend_close(backend);
    return moves;
}

/* On how many of 500 random positions the design's list is not the reference's. */
static int differences(const char *fault, const char *claims, unsigned left_out) {
    ct_backend *backend = open_backend(faulty_design(fault, claims));
    cr_assert_eq(ct_backend_traits_of(backend).left_out, left_out | CT_RULE_CHESS960);
    ct_random random = {17};
    int count = 0;
    for (int round = 0; round < 500; round++) {
        ct_position position;
        ct_move_list listed, expected;
        do
            ct_random_position(&random, &position);
        while (ct_needs_chess960(&position));
        ct_legal_moves(&position, &expected);
        ct_leave_out_moves(&position, left_out, &expected);
        ASSERT_OK(ct_backend_load(backend, &position, &error));
        ASSERT_OK(ct_backend_list(backend, CT_NO_MOVE, &listed, &error));
        ct_sort_moves(&position, &listed);
        count += listed.count != expected.count ||
                 memcmp(listed.moves, expected.moves, listed.count * sizeof(ct_move)) != 0;
    }
    ct_backend_close(backend);
    return count;
}

Test(design, the_example_gives_the_legal_moves_with_castling_spelled_either_way) {
    cr_assert_eq(differences("none", "pseudo-legal", 0), 0);
    cr_assert_eq(differences("takes-rook", "pseudo-legal", 0), 0);
}

Test(design, what_a_design_does_not_declare_is_not_excused) {
    cr_assert_gt(differences("none", "", 0), 0);
    cr_assert_gt(differences("no-bishops", "pseudo-legal", 0), 0);
    cr_assert_gt(differences("bare-promotion", "pseudo-legal", 0), 0);
}

Test(design, rules_may_be_left_out) {
    cr_assert_eq(differences("none", "pseudo-legal\nwithout castling", CT_RULE_CASTLING), 0);
    cr_assert_eq(differences("none", "pseudo-legal\nwithout en-passant", CT_RULE_EN_PASSANT), 0);
    const char *claims = "pseudo-legal\nwithout promotion";
    cr_assert_eq(differences("no-bishops", claims, CT_RULE_PROMOTION), 0);
    cr_assert_eq(differences("bare-promotion", claims, CT_RULE_PROMOTION), 0);
    claims = "pseudo-legal\nwithout underpromotion";
    cr_assert_eq(differences("bare-promotion", claims, CT_RULE_UNDERPROMOTION), 0);
}

Test(design, the_host_strikes_out_no_move_that_is_not_pseudo_legal) {
    /* Black is in check, so h7h6 goes, as h7h5 would. */
    const char *moves = moves_in("4k3/7p/8/8/8/N7/8/K3R3 b - -", "long-step", "pseudo-legal");
    assert_contains(moves, "h7h4");
    cr_assert_null(strstr(moves, "h7h6"));
}

Test(design, a_design_is_shown_a_double_step_that_it_must_not_capture) {
    assert_contains(moves_in(PINNED_EN_PASSANT, "none", ""), "b5c6");
    cr_assert_null(strstr(moves_in(PINNED_EN_PASSANT, "none", "pseudo-legal"), "b5c6"));

    ct_backend *backend = open_backend(faulty_design("none", ""));
    const ct_position before = position_of("6k1/2p5/8/KP4q1/8/8/8/8 b");
    ct_undo step, reply;
    ASSERT_OK(ct_backend_load(backend, &before, &error));
    ASSERT_OK(ct_backend_make(backend, ct_move_of(50, 34, 0), &step, &error));
    ASSERT_OK(ct_backend_pass(backend, &reply, &error));
    ASSERT_OK(ct_backend_unmake(backend, reply, &error));
    assert_contains(uci_list(backend), "b5c6");
    ASSERT_FAILS(ct_backend_make(backend, ct_move_of(33, 42, 0), &reply, &error), CT_DIFFERENCE,
                 "lists b5c6, which is not legal");
    ASSERT_FAILS(ct_backend_make(backend, ct_move_of(33, 40, 0), &reply, &error), CT_BAD_INPUT,
                 "is not legal here");
    ct_backend_close(backend);
}

static void assert_failure(const char *fault, ct_design_failure failure) {
    ct_backend *backend = open_backend(faulty_design(fault, "pseudo-legal\nmax-cycles 1000"));
    uint64_t nodes;
    cr_assert_eq(ct_backend_perft(backend, 2, true, &nodes, NULL), CT_FAILED);
    cr_assert_eq(ct_backend_failure(backend), failure, "%s", fault);

    const ct_position kiwipete = position_of(KIWIPETE);
    ASSERT_OK(ct_backend_load(backend, &kiwipete, &error));
    ASSERT_OK(ct_backend_perft(backend, 2, true, &nodes, &error));
    cr_assert_eq(nodes, 2039);
    ct_backend_close(backend);
}

Test(design, failures_are_told_apart_and_the_design_goes_on) {
    assert_failure("crash", CT_FAILURE_CRASH);
    assert_failure("finish", CT_FAILURE_CRASH);
    assert_failure("hang", CT_FAILURE_HANG);
    assert_failure("endless", CT_FAILURE_HANG);
    assert_failure("own-man", CT_FAILURE_NONSENSE);
}
