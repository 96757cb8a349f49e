/* Suites, random positions, and the files that a run writes. */
#include "compare/faulty_engine.h"

#define GOOD "--engine 'faulty-engine none'"
#define KINGS "7k/8/8/8/8/8/8/K7 w - - 0 1"

Test(compare_many, a_suite_goes_as_deep_as_its_counts) {
    static const char *const suites[] = {
        "# two\n" KINGS " ;D1 3 ;D2 9\n" CT_START_FEN " ;D1 20\n",
        "fen,depth,nodes\n" KINGS ",2,9\n" KINGS ",1,3\n" CT_START_FEN ",1,20\n",
        "[{\"fen\": \"" KINGS "\", \"nodes\": [3, 9]},\n{\"fen\": \"" CT_START_FEN
        "\", \"nodes\": [20]}]",
        "id a\nepd " KINGS "\nperft 2 9\n\nepd " CT_START_FEN "\nperft 1 20\n"};
    for (size_t i = 0; i < COUNT_OF(suites); i++) {
        scratch_file("suite", suites[i]);
        const json_t *result = run_json("chiptest compare --json --suite suite " GOOD);
        cr_assert_eq(integer_field(result, "positions"), 2);
        cr_assert_eq(integer_field(result, "reference_nodes"), 29);
    }
}

Test(compare_many, a_suite_needs_no_counts) {
    static const struct {
        const char *options;
        int nodes;
    } cases[] = {{"", 8902}, {"--max-nodes 400", 400}, {"--depth 1", 20}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const json_t *result =
            run_json("echo '" CT_START_FEN " bm e4;' | chiptest compare --json --suite - %s " GOOD,
                     cases[i].options);
        cr_assert_eq(integer_field(result, "reference_nodes"), cases[i].nodes);
    }
}

Test(compare_many, a_suite_with_nothing_to_compare_is_exit_2) {
    static const char *const cases[][2] = {
        {"# nothing\n", "holds no positions"},
        {KINGS "\n8/8/8/8/8/8/8/K7 w - -\n", "suite:2: bad FEN"},
        {"1r4kr/8/8/8/8/8/8/1R3K1R w HBhb -\n", "every position needs Chess960"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_file("suite", cases[i][0]);
        assert_refused(run_shell("chiptest compare --suite suite " GOOD), 2, cases[i][1]);
    }
    const json_t *result =
        run_json("echo '" KINGS "' >>suite; chiptest compare --json --suite suite " GOOD);
    cr_assert(integer_field(result, "positions") == 1 && integer_field(result, "skipped") == 1);
    assert_refused(run_shell("echo fen,depth,nodes | chiptest compare --suite -"), 2,
                   "holds no positions");
}

Test(compare_many, a_suite_is_taken_to_its_shallowest_count_and_the_rest_are_told) {
    static const struct {
        const char *options;
        int nodes, unreached;
    } cases[] = {{"", 197281, 1}, {"--max-nodes 400", 400, 2}, {"--depth 1", 20, 2}};
    scratch_file("suite", CT_START_FEN " ;D4 197281 ;D5 4865609\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const json_t *result =
            run_json("chiptest compare --json --suite suite --backend model %s", cases[i].options);
        cr_assert_eq(integer_field(result, "nodes"), cases[i].nodes);
        cr_assert_eq(integer_field(result, "unreached_counts"), cases[i].unreached);
    }
}

Test(compare_many, a_wrong_count_is_the_fault_of_the_suite) {
    scratch_file("suite", KINGS " ;D1 3\n" CT_START_FEN " ;D1 21 ;D2 400\n");
    assert_refused(run_shell("chiptest compare --suite suite " GOOD), 2,
                   "suite:2: the suite is wrong: the count at depth 1 is 20, not 21");
}

#define PINNED "8/8/8/r2pP2K/8/8/8/4k3 w - d6 0 1"

Test(compare_many, every_layout_keeps_an_en_passant_square_that_allows_no_capture) {
    static const char *const suites[] = {PINNED, "fen,depth,nodes\n" PINNED ",1,6\n",
                                         "[{\"fen\": \"" PINNED "\", \"nodes\": [6]}]",
                                         "epd " PINNED "\nperft 1 6\n"};
    for (size_t i = 0; i < COUNT_OF(suites); i++) {
        scratch_file("suite", suites[i]);
        assert_contains(
            string_field(difference_in("en_passant_clears_rank", "--suite - <suite"), "why"),
            "uncovers the rook on a5");
    }
}

Test(compare_many, failures_have_the_counts_of_the_whole_game) {
    scratch_file("suite", "7k/P7/8/8/8/8/8/K7 w - -");
    difference_in("none", "--suite suite --without underpromotion --failures failed.epd");
    cr_assert_eq(run_shell("chiptest compare --suite failed.epd " GOOD).status, 0);
}

Test(compare_many, a_seed_names_the_random_positions) {
    const char *command = "chiptest compare --json --random 20 " GOOD;
    const json_t *first = run_json("%s", command);
    const json_int_t seed = integer_field(first, "seed"), nodes = integer_field(first, "nodes");
    cr_assert_eq(integer_field(first, "positions"), 20);
    cr_assert_eq(integer_field(run_json("%s --seed %lld", command, seed), "nodes"), nodes);
    cr_assert_neq(integer_field(run_json("%s --seed 1", command), "nodes"),
                  integer_field(run_json("%s --seed 2", command), "nodes"));
}

Test(compare_many, failures_run_again_from_their_file) {
    static const char *const faults[] = {"en_passant_clears_rank", "rook_capture_keeps_right",
                                         "unmake_keeps_promoted_man", "fen_keeps_old_rights"};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const json_t *found = difference_in(faults[i], "--failures new/failed.epd");
        const json_t *again = difference_in(faults[i], "--suite new/failed.epd");
        cr_assert_str_eq(string_field(again, "kind"), string_field(found, "kind"));
        cr_assert_eq(integer_field(again, "failed"),
                     json_array_size(json_object_get(found, "findings")));
        cr_assert_eq(run_shell("chiptest compare --suite new/failed.epd " GOOD).status, 0);
        cr_assert_eq(run_shell("chiptest perft --suite new/failed.epd").status, 0);
    }
    assert_refused(run_shell("chiptest compare --suite new/failed.epd --failures new/failed.epd"),
                   2, "would replace the input");
}

Test(compare_many, junit_has_a_case_for_each_position) {
    scratch_file("suite", KINGS " ;D1 3\n7k/P7/8/8/8/8/8/KN6 w - - ;D1 9\n");
    const json_t *result = difference_in("no_bishop_promotion", "--suite suite --junit report.xml");
    cr_assert_str_eq(string_field(result, "fen"), "7k/P7/8/8/8/8/8/K7 w - - 0 1");
    cr_assert_str_eq(first_move(result, "extra"), "a7a8b");
    const char *report = file_content(scratch_path("report.xml"), NULL);
    assert_contains(report, "tests=\"2\" failures=\"1\"");
    assert_contains(report, "name=\"" KINGS ", depth 1\"");
    assert_contains(report, "message=\"omits promotion to a bishop (a7a8b)\"");
    assert_refused(run_shell("chiptest compare --junit report.epd"), 2, "another format");
    assert_refused(run_shell("chiptest compare --failures main.c"), 2, "another format");
    assert_refused(run_shell("chiptest compare --failures a --junit a"), 2, "the same file");
}
