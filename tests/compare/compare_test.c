#include "chess/position.h"
#include "compare/side.h"
#include "perft/backends.h"

#include <string.h>

/* A generator with a fault: it knows no en passant. */
static void list_without_en_passant(ct_position position, ct_move_list *list) {
    position.en_passant = CT_NO_SQUARE;
    ct_legal_moves(&position, list);
}

static uint64_t faulty_perft(ct_position position, ct_move move, unsigned depth) {
    if (!depth)
        return 1;
    ct_move_list list;
    ct_play(&position, move);
    list_without_en_passant(position, &list);
    uint64_t nodes = 0;
    for (unsigned i = 0; i < list.count; i++)
        nodes += faulty_perft(position, list.moves[i], depth - 1);
    return nodes;
}

static ct_status faulty_divide(void *context, const ct_divide_request *request,
                               ct_division *division, ct_error *error) {
    (void)context;
    ct_setup setup = {.position = *request->root};
    for (unsigned ply = 0; ply < request->path->count; ply++)
        CT_TRY(ct_setup_play(&setup, request->path->moves[ply], error));
    ct_move_list list;
    list_without_en_passant(setup.position, &list);
    *division = (ct_division){.names.count = list.count};
    for (unsigned i = 0; i < list.count; i++) {
        ct_move_uci(&setup.position, list.moves[i], false, division->names.moves[i]);
        division->nodes[i] = faulty_perft(setup.position, list.moves[i], request->depth - 1);
        division->total += division->nodes[i];
    }
    return CT_OK;
}

static void a_fault_is_followed_to_its_first_position(const char *name) {
    const ct_position root = position_of("k7/3p4/8/8/4P3/8/8/K7 w - -");
    const ct_position expected = position_of("k7/8/8/3pP3/8/8/8/K7 w - d6");
    ct_backend *backend = open_backend(name);
    const ct_compare_side sides[] = {ct_backend_side(backend), {faulty_divide, NULL}};
    for (int subject = 0; subject < 2; subject++) {
        ct_comparison result;
        ASSERT_OK(
            ct_compare_sides(&root, 6, false, sides[subject], sides[!subject], &result, &error));
        cr_assert(!result.equal && result.depth == 3 && result.path.count == 2);
        cr_assert_str_eq(result.path.moves[0], "e4e5");
        cr_assert_str_eq(result.path.moves[1], "d7d5");
        cr_assert(ct_position_equal(&result.position, &expected));
        cr_assert_eq(result.missing.count + result.extra.count, 1);
        cr_assert_str_eq((subject ? result.missing : result.extra).moves[0], "e5d6");
    }
    ct_backend_close(backend);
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

/* An engine that shakes hands, and runs `on_go` for `go perft`. White has the one move a1b1. */
static run_result compare_with(const char *on_go, const char *options) {
    scratch_file("engine", formatted("while read -r word rest; do case $word in\n"
                                     "uci) echo uciok;; isready) echo readyok;; go) %s;;\n"
                                     "esac; done\n",
                                     on_go));
    return run_shell("chiptest compare --fen '8/8/8/8/8/k7/8/K7 w - - 12 40' --depth 1 "
                     "--engine 'sh engine' %s",
                     options);
}

Test(compare, engines_may_write_their_counts_in_several_ways) {
    static const char *const answers[] = {"a1b1 1\\r\\n\\r\\n1\\r\\n",
                                          "info nodes 7\\n a1b1 - 1\\nTotal nodes: 1\\n",
                                          "A1-B1 => 1 (100)\\nMoves: 1\\nNodes: 1, 0.1 s\\n",
                                          "info string a1b1: 1\\ninfo string Nodes searched: 1\\n"};
    for (size_t i = 0; i < COUNT_OF(answers); i++)
        cr_assert_eq(compare_with(formatted("printf '%s'", answers[i]), "").status, 0, "%s",
                     answers[i]);
}

Test(compare, digits_may_be_grouped) {
    static const char *const marks[] = {",", ".", " ", "\u202f"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const json_t *result =
            run_json("chiptest compare --depth 3 --fen '" KIWIPETE "' --json --engine "
                     "\"chiptest uci | sed -uE 's/(: [0-9]+)([0-9]{3})$/\\1%s\\2/'\"",
                     marks[i]);
        cr_assert_eq(integer_field(result, "reference_nodes"), 97862);
    }
}

Test(compare, output_that_cannot_be_read_is_exit_3_with_its_line) {
    static const char *const cases[][2] = {
        {"Kb1: 1\\nNodes: 1", "'Kb1: 1'"},
        {"a1b1: -1\\nNodes: 1", "'a1b1: -1'"},
        {"a1b1: 1.5\\nNodes: 1", "'a1b1: 1.5'"},
        {"a1b1: 1e3\\nNodes: 1", "'a1b1: 1e3'"},
        {"a1b1\\nNodes: 1", "'a1b1'"},
        {"a1b1: 1\\nNodes: 1 M", "'Nodes: 1 M'"},
        {"a1b1: 1\\nNodes: 18446744073709551617", "'Nodes: 18446744073709551617'"},
        {"a1b1: 1\\nNodes: 2", "'Nodes: 2' is not the sum, 1,"},
        {"Nodes: 1", "of the 0 moves"},
        {"Bad FEN\\nNodes: 0", "'Bad FEN'"},
        {"a1b1: 1\\nperft(1) is 1", "'perft(1) is 1', and no total came"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(compare_with(formatted("printf '%s\\n'; exit", cases[i][0]), ""), 3,
                       cases[i][1]);
    assert_refused(compare_with(":", "--chess960"), 3, "no option UCI_Chess960");
}

Test(compare, a_comparison_that_checks_nothing_is_exit_2) {
    static const char *const sides[] = {"--backend sw", "--against sw",
                                        "--backend rtl --against rtl"};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        assert_refused(run_shell("chiptest compare --depth 1 %s", sides[i]), 2, "with itself");
    assert_refused(run_shell("chiptest compare --depth 0 --backend model"), 2, "1 to 31");
    assert_contains(run_shell("chiptest compare --depth 1").out, "rtl and sw count 20");
}

Test(compare, the_fen_of_a_difference_has_its_counters) {
    const char *on_go = "case $rest$moved in *1) echo a1b1 1; echo 1;; *2) echo a1b1 2; echo 2; "
                        "moved=x;; *) echo 0;; esac";
    assert_contains(compare_with(on_go, "--depth 2 --json").out,
                    "\"fen\": \"8/8/8/8/8/k7/8/1K6 b - - 13 40\", \"path\": [\"a1b1\"]");
}

Test(compare, an_engines_wrong_move_is_exit_1) {
    const char *answer = "printf 'a1a2: 1\\nNodes searched: 1\\n'";
    const run_result result = compare_with(answer, "--json");
    cr_assert_eq(result.status, 1);
    assert_contains(result.out, "\"equal\": false");
    assert_contains(result.out, "\"path\": [], \"missing\": [\"a1a2\"], \"extra\": [\"a1b1\"]");
    assert_contains(compare_with(answer, "").out, "Moves only in the engine: a1a2");
    cr_assert_eq(compare_with("printf 'a1b1: 1\\na1b1: 1\\nNodes: 2\\n'", "").status, 1);
}

Test(compare, an_engine_that_dies_is_exit_3) {
    assert_refused(compare_with("echo 'a1b1: 1'; exit", ""), 3, "ended without an answer");
    assert_refused(run_shell("chiptest compare --depth 1 --engine ./absent"), 3, "'./absent'");
    assert_refused(compare_with("echo bestmove a1b1", ""), 3, "no such command");
    assert_refused(compare_with("yes 'a1b1: 1'", ""), 3, "512 moves");
}

Test(compare, an_engine_that_is_silent_or_only_babbles_is_exit_3) {
    assert_refused(compare_with("sleep 1000", "--timeout 1"), 3, "timed out");
    assert_refused(run_shell("chiptest compare --depth 1 --engine yes --timeout 1"), 3,
                   "timed out");
}

/* The engine kills chiptest, and would then hold the pipe to `cat` open for long. */
Test(compare, a_busy_engine_does_not_outlive_a_killed_run) {
    scratch_file("run", "echo $$ >pid\n"
                        "exec chiptest compare --depth 1 --engine "
                        "'kill -9 $(cat pid); sleep 60; echo outlived >&2'\n");
    cr_assert_str_empty(run_shell("sh run 2>&1 | cat").out);
}
