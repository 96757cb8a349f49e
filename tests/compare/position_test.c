/* One position: the path to the first difference, and the sides that may be named. */
#include "chiptest/compare.h"
#include "compare/faulty_engine.h"
#include "perft/backends.h"

static void a_fault_is_followed_to_its_first_position(const char *backend) {
    const json_t *result = difference_in(
        "no_en_passant",
        formatted("--backend %s --depth 6 --fen 'k7/3p4/8/8/4P3/8/8/K6N w - - 12 40'", backend));
    cr_assert_eq(integer_field(result, "depth"), 3);
    cr_assert_eq(integer_field(result, "nodes"), integer_field(result, "reference_nodes") + 1);
    cr_assert_str_eq(string_field(result, "fen"), "k7/8/8/3pP3/8/8/8/K6N w - d6 0 41");
    cr_assert_eq(json_array_size(json_object_get(result, "path")), 2);
    cr_assert_str_eq(first_move(result, "path"), "e4e5");
    cr_assert_str_eq(first_move(result, "extra"), "e5d6");
    cr_assert_str_empty(first_move(result, "missing"));
    const json_t *finding = json_array_get(json_object_get(result, "findings"), 0);
    cr_assert_str_eq(string_field(finding, "fen"), "k7/8/8/3pP3/8/8/8/K7 w - d6 0 1");
    cr_assert_str_eq(string_field(finding, "side"), "engine");
}
ON_EVERY_BACKEND(compare, a_fault_is_followed_to_its_first_position)

static void stockfish_agrees(const char *backend) {
    static const char *const choices[] = {
        "--engine stockfish --fen '" KIWIPETE "'",
        "--engine stockfish --fen '1r4kr/8/8/8/8/8/8/1R3K1R w HBhb -'"};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        json_t *result =
            run_json("chiptest compare --depth 3 --backend %s %s --json", backend, choices[i]);
        cr_assert(json_is_true(json_object_get(result, "equal")));
        cr_assert_eq(integer_field(result, "depth"), 3);
    }
}
ON_EVERY_BACKEND(compare, stockfish_agrees)

Test(compare, the_library_gives_the_path_and_the_moves) {
    const char *engine = run_shell("command -v faulty-engine | tr -d '\\n'").out;
    const ct_compare_options options = {.engine = formatted("'%s' castling_leaves_rook", engine)};
    const ct_position root = position_of("4k3/8/8/8/8/8/8/4K2R w K -");
    const ct_position castled = position_of("4k3/8/8/8/8/8/8/5RK1 b - -");
    ct_comparison result;
    ASSERT_OK(ct_compare(&root, 4, &options, &result, &error));
    cr_assert(!result.equal && result.depth == 2 && ct_position_equal(&result.position, &castled));
    cr_assert(result.path.count == 1 && result.missing.count == 2 && !result.extra.count);
    cr_assert_str_eq(result.path.moves[0], "e1g1");
    ASSERT_FAILS(ct_compare(&root, 0, &options, &result, &error), CT_BAD_INPUT, "1 to 31");
}

Test(compare, the_text_shows_the_moves_the_board_and_the_cause) {
    const run_result result = run_shell("chiptest compare --engine 'faulty-engine "
                                        "en_passant_clears_rank' --fen '8/3p4/8/r3P2K/8/8/8/k7 b'");
    cr_assert_eq(result.status, 1);
    assert_contains(result.out, "Path: d7d5\n");
    assert_contains(result.out, "Moves only in the engine: e5d6\n");
    assert_contains(result.out, "the engine allows en passant that uncovers the rook on a5");
    assert_contains(result.out, "5  r . . p P . . K\n");
}

Test(compare, order_counts_only_when_asked_for) {
    const json_t *result = difference_in("none", "--ordered --depth 1 --moves 'e4 d5'");
    cr_assert_str_eq(string_field(result, "kind"), "order");
    assert_contains(string_field(result, "why"), "against the chip's order");
}

Test(compare, rules_may_be_left_out_of_both_sides) {
    const char *young = "chiptest compare --json --random 30 --seed 1 --backend model "
                        "--engine 'faulty-engine no_en_passant'";
    cr_assert_eq(run_shell("%s", young).status, 1);
    cr_assert_str_eq(string_field(run_json("%s --without en-passant", young), "without"),
                     "en-passant,chess960");
    assert_contains(string_field(difference_in("none", "--without castling,promotion"), "why"),
                    "which it is said to leave out");
    assert_refused(run_shell("chiptest compare --without enpassant"), 2, "'en-passant'?");
}

Test(compare, a_comparison_that_checks_nothing_is_exit_2) {
    static const char *const sides[] = {"--backend sw", "--against sw",
                                        "--backend rtl --against rtl"};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        assert_refused(run_shell("chiptest compare --depth 1 %s", sides[i]), 2, "with itself");
    assert_refused(run_shell("chiptest compare --depth 0 --backend model"), 2, "1 to 31");
    assert_contains(run_shell("chiptest compare --depth 1").out, "rtl and sw count 20");
}

Test(compare, options_that_do_not_go_together_are_exit_2) {
    static const char *const cases[][2] = {{"--engine a --script b", "not both"},
                                           {"--script a --against rtl", "does not go with"},
                                           {"--perft-command divide", "needs an engine"},
                                           {"--engine ' '", "is empty"},
                                           {"--script ''", "is empty"},
                                           {"--suite a --random 1", "does not go with"},
                                           {"--moves e4 --random 1", "does not go with"},
                                           {"--random 0", "from 1"},
                                           {"--seed 1", "needs --random"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(run_shell("chiptest compare %s", cases[i][0]), 2, cases[i][1]);
}
