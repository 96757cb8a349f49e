/* Engines and scripts: finding the perft command, and the ways in which a program fails. */
#include "compare/faulty_engine.h"

#define EN_PASSANT "--depth 2 --fen '4k3/8/8/3pP3/8/8/8/4K3 w - d6'"

/* The faulty engine, with sed's commands applied to what it is told and to what it says. */
static const char *edited(const char *faults, const char *input, const char *output) {
    scratch_file("engine", formatted("sed -uE '%s' | faulty-engine %s | sed -uE '%s'\n", input,
                                     faults, output));
    return "--engine 'sh engine'";
}

Test(compare_programs, the_perft_command_is_found_by_trying) {
    static const char *const commands[] = {"go perft", "perft", "divide", "splitperft"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *input = formatted("s/^%s /go perft /; t; s/^go .*/no/", commands[i]);
        const json_t *result =
            difference_of(formatted("%s " EN_PASSANT, edited("en_passant_leaves_pawn", input, "")));
        cr_assert_str_eq(string_field(result, "perft_command"), commands[i]);
        cr_assert_str_eq(string_field(result, "kind"), "make");
    }
}

Test(compare_programs, a_command_that_is_ignored_or_gives_only_a_total_is_passed_over) {
    const char *engine =
        edited("none", "/^go/d; s/^perft.*/total/; s/^divide/go perft/", "s/^Unknown.*/20 nodes/");
    cr_assert_str_eq(
        string_field(run_json("chiptest compare --json --depth 2 %s", engine), "perft_command"),
        "divide");
}

Test(compare_programs, the_perft_command_may_be_named) {
    const char *engine = edited("none", "s/^go .*/no/; s/^split (.) deep/go perft \\1/", "");
    const json_t *result =
        run_json("chiptest compare --json --depth 2 %s --perft-command 'split N deep'", engine);
    cr_assert_eq(integer_field(result, "reference_nodes"), 400);
    assert_refused(run_shell("chiptest compare %s", engine), 3,
                   "splitperft: it has no such command");
}

Test(compare_programs, an_engine_may_give_no_total_or_nothing_else) {
    static const char *const edits[][2] = {{"/^Nodes/d", "omits en passant (e5d6)"},
                                           {"/^[a-h][1-8]/d", "counts 6 nodes, not 7"}};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        const json_t *result = difference_of(formatted("%s --perft-command 'go perft' --depth 3 "
                                                       "--fen '4k3/3p4/8/4P3/8/8/8/4K3 b'",
                                                       edited("no_en_passant", "", edits[i][0])));
        cr_assert_str_eq(string_field(result, "why"), edits[i][1]);
        cr_assert_str_eq(first_move(result, "path"), "d7d5");
    }
}

Test(compare_programs, castling_is_played_as_the_engine_spells_it) {
    const json_t *result = difference_in("castles_onto_rook,castling_leaves_rook",
                                         "--fen '4k3/8/8/8/8/8/8/4K2R w K -'");
    assert_contains(string_field(result, "why"), "after e1g1 it lets the king step into check");
}

Test(compare_programs, a_complaint_is_quoted) {
    const char *engine = edited("no_en_passant", "s/.* d6 .*/&\\nno/", "s/^Unknown.*/Bad FEN/");
    assert_contains(string_field(difference_of(formatted("%s " EN_PASSANT, engine)), "why"),
                    "and says 'Bad FEN'");
}

/* An engine that shakes hands, and runs `on_go` for `go perft`. */
static run_result compare_with(const char *on_go, const char *options) {
    scratch_file("engine", formatted("while read -r word rest; do case $word in\n"
                                     "uci) echo uciok;; isready) echo readyok;; go) %s;;\n"
                                     "esac; done\n",
                                     on_go));
    return run_shell("chiptest compare --engine 'sh engine' --perft-command 'go perft' %s",
                     options);
}

Test(compare_programs, an_engine_that_cannot_count_the_start_position_is_exit_3) {
    assert_refused(compare_with("echo 'a1b1: 1'; exit", ""), 3, "ended without an answer");
    assert_refused(run_shell("chiptest compare --engine ./absent"), 3, "'./absent'");
    assert_refused(compare_with("echo bestmove a1b1", ""), 3, "no such command");
    assert_refused(compare_with("yes 'a1b1: 1'", ""), 3, "512 moves");
    assert_refused(compare_with("printf 'Bad FEN\\nNodes: 0\\n'", ""), 3, "'Bad FEN'");
    assert_refused(compare_with("seq -f 'pawn%g: 1' 20; echo Nodes: 20", ""), 3, "'pawn20: 1'");
}

Test(compare_programs, an_engine_that_is_silent_or_only_babbles_is_exit_3) {
    assert_refused(compare_with("sleep 1000", "--timeout 1"), 3, "timed out");
    assert_refused(run_shell("chiptest compare --engine yes --timeout 1"), 3, "timed out");
}

Test(compare_programs, an_answer_that_cannot_be_read_is_exit_3_with_its_position) {
    const run_result result =
        run_shell("chiptest compare %s " EN_PASSANT, edited("none", "", "s/^e5d6/ep/"));
    assert_refused(result, 3, "cannot read its line 'ep: 1'");
    assert_contains(result.err, "4k3/8/8/3pP3/8/8/8/4K3 w - d6");
}

Test(compare_programs, chess960_needs_the_option) {
    assert_refused(run_shell("chiptest compare --engine 'faulty-engine none' --chess960"), 3,
                   "no option UCI_Chess960");
}

/* The engine kills chiptest, and would then hold the pipe to `cat` open for long. */
Test(compare_programs, a_busy_engine_does_not_outlive_a_killed_run) {
    scratch_file("run", "echo $$ >pid\n"
                        "exec chiptest compare --depth 1 --engine "
                        "'kill -9 $(cat pid); sleep 60; echo outlived >&2'\n");
    cr_assert_str_empty(run_shell("sh run 2>&1 | cat").out);
}

Test(compare_programs, a_perftree_script_is_a_side) {
    const char *position = "--depth 3 --fen '1r4kr/8/8/8/8/8/8/1R3K1R w HBhb -'";
    cr_assert_eq(run_shell("chiptest compare --script chiptest-perftree %s", position).status, 0);
    static const char *const cases[][2] = {{"no_en_passant", "generate"},
                                           {"en_passant_leaves_pawn", "make"},
                                           {"unmake_misplaces_passed_pawn", "unmake"},
                                           {"crash_at_en_passant", "crash"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const json_t *result = difference_of(
            formatted("--script 'faulty-engine %s' --depth 2 --fen '4k3/8/8/8/3Pp3/8/8/4K3 b - d3'",
                      cases[i][0]));
        cr_assert_str_eq(string_field(result, "kind"), cases[i][1]);
    }
}

Test(compare_programs, a_scripts_last_line_needs_no_end) {
    scratch_file("script", "printf %s \"$(faulty-engine none \"$@\")\"\n");
    cr_assert_eq(run_shell("chiptest compare --depth 2 --script 'sh script'").status, 0);
}

Test(compare_programs, a_script_that_does_not_work_is_exit_3) {
    assert_refused(run_shell("chiptest compare --script ./absent"), 3, "exit status 127");
    assert_refused(run_shell("chiptest compare --script 'echo hello'"), 3, "its line 'hello 1 ");
    assert_refused(run_shell("chiptest compare --script 'echo 0; :'"), 3, "lists no moves");
}

Test(compare_programs, slowness_is_no_finding) {
    scratch_file("script", "test $1 = 3 && sleep 1000; faulty-engine none \"$@\"\n");
    assert_refused(run_shell("chiptest compare --depth 3 --script 'sh script' --timeout 2"), 3,
                   "raise --timeout");
}
