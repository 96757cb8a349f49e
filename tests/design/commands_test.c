/* moves, perft and compare on a design. */
#include "design/faulty_design.h"

#define KNIGHT_ON_A3 "Position: rnbqkbnr/pppppppp/8/8/8/N7/PPPPPPPP/R1BQKBNR b KQkq - 0 1"

/* The text names a waveform, which holds the design's inside and the cycle of the load. */
static void assert_waveform(const char *text) {
    const char *name = strstr(text, "my design/waves/");
    cr_assert_not_null(name, "no waveform in: %s", text);
    const char *path = scratch_path(formatted("%.*s.vcd", (int)strcspn(name, "."), name));
    assert_contains(file_content(path, NULL), " walking ");
    assert_contains(file_content(path, NULL), "\n#35\n");
}

static void assert_fault(const char *fault, const char *cause) {
    faulty_design(fault, "pseudo-legal\nmax-cycles 1000");
    const run_result result = run_shell(ON_DESIGN("perft --depth 3"));
    assert_refused(result, 3, cause);
    assert_contains(result.err, KNIGHT_ON_A3);
    assert_waveform(result.err);
}

Test(design_commands, a_list_without_an_end_comes_with_its_position_and_waveform) {
    assert_fault("hang", "hangs: it gave 20 moves, and no done_o within 1000 cycles");
    assert_fault("endless", "streams without end");
    assert_fault("finish", "ended the simulation, by $finish");
    assert_fault("assert", "a failed assertion");
    assert_fault("crash", "it died: Aborted");
}

Test(design_commands, so_does_a_loop_inside_one_cycle) {
    assert_fault("loop", "hangs inside one cycle");
}

Test(design_commands, so_does_nonsense) {
    assert_fault("empty-source", "move 1, d5a6 (from_o 35, to_o 40, promotion_o 0), starts on an");
    assert_fault("their-man", "of the side that is not to move");
    assert_fault("own-man", "takes a man of its own side");
    assert_fault("standing", "goes nowhere");
    assert_fault("crowns-king", "promotes to no knight");
}

Test(design_commands, perft_stops_at_an_illegal_move_that_it_would_have_to_play) {
    faulty_design("long-step", "pseudo-legal");
    const run_result result = run_shell(ON_DESIGN("perft --depth 3"));
    assert_refused(result, 1, "lists h7h4, which is not legal");
    assert_waveform(result.err);
}

Test(design_commands, a_repeat_is_found_even_among_the_moves_that_are_struck_out) {
    faulty_design("last-twice", "pseudo-legal");
    assert_refused(run_shell(ON_DESIGN("moves --fen '1r5k/8/8/8/8/8/8/K7 w - -'")), 3, "repeats");
    cr_assert_str_eq(run_shell(ON_DESIGN("moves --fen '7k/8/8/8/8/8/8/K7 w'")).out,
                     "a1a2\na1b1\na1b2\na1b2\n");
}

Test(design_commands, every_run_gives_its_cycles_a_move) {
    faulty_design("none", "pseudo-legal");
    /* The load, 64 squares, the king's 8 ways, and done. */
    const json_t *moves = run_json(ON_DESIGN("moves --fen '7k/8/8/8/8/8/8/K7 w' --json"));
    cr_assert_eq(integer_field(moves, "cycles"), 74);
    cr_assert_float_eq(json_real_value(json_object_get(moves, "cycles_per_move")), 74.0 / 3, 1e-6);
    assert_contains(run_shell(ON_DESIGN("moves")).err, "for 20 moves in 1 position: ");

    const json_t *perft = run_json(ON_DESIGN("perft --depth 3 --divide --threads 2 --json"));
    cr_assert_eq(integer_field(perft, "nodes"), 8902);
    cr_assert_eq(integer_field(perft, "design_moves"), 20 + 400 + 8902);
    cr_assert_eq(integer_field(perft, "design_positions"), 1 + 20 + 400);
}

Test(design_commands, perft_counts_by_every_method) {
    faulty_design("chatter", "pseudo-legal");
    const json_t *stats =
        run_json(ON_DESIGN("perft --fen '" KIWIPETE "' --depth 2 --stats --json"));
    cr_assert_eq(integer_field(stats, "castles"), 91);
    cr_assert_eq(integer_field(stats, "checks"), 3);
    cr_assert_eq(integer_field(run_json(ON_DESIGN("perft --depth 2 --no-bulk --json")), "nodes"),
                 400);
    const json_t *suite = run_json(ON_DESIGN("perft --suite --max-nodes 3000 --hash 1 --json"));
    cr_assert_gt(integer_field(suite, "passed"), 20);
}

static const char *finding(const char *fault, const char *claims, const char *options) {
    faulty_design(fault, claims);
    const run_result result = run_shell(ON_DESIGN("compare %s"), options);
    cr_assert_eq(result.status, 1, "%s: %s%s", fault, result.out, result.err);
    assert_waveform(result.out);
    return result.out;
}

Test(design_commands, compare_explains_a_fault_and_saves_its_waveform) {
    const char *const random = "--random 40 --seed 1 --depth 1";
    assert_contains(finding("no-bishops", "pseudo-legal", random), "bishop");
    assert_contains(finding("long-step", "pseudo-legal", "--depth 3"), "h7h4");
    assert_contains(finding("hang", "max-cycles 1000", "--depth 2"), "no done_o within");
    assert_contains(finding("empty-source", "", "--depth 2"), "starts on an empty square");
    assert_contains(finding("none", "", "--fen '8/8/8/KPp3qk/8/8/8/8 w - c6' --depth 1"), "b5c6");
}

Test(design_commands, compare_finds_a_wrong_move_that_keeps_the_count_of_the_last_ply) {
    const char *const suite = "--suite start.epd --depth 2";
    scratch_file("start.epd", CT_START_FEN);
    assert_contains(finding("wrong-target", "pseudo-legal", suite), "as no knight moves (g8g6)");
    assert_contains(finding("other-target", "pseudo-legal", suite), "twice (g8f6)");
}

Test(design_commands, compare_ignores_the_order_unless_it_is_asked) {
    assert_contains(finding("none", "pseudo-legal", "--depth 1 --ordered"),
                    "against the chip's order");
    cr_assert_eq(run_shell(ON_DESIGN("compare --depth 1")).status, 0);
    const char *const in_order = "--fen '7k/8/8/8/8/8/8/K1n5 w - -' --depth 1 --ordered";
    cr_assert_eq(run_shell(ON_DESIGN("compare %s"), in_order).status, 0);
}

Test(design_commands, the_reference_leaves_out_what_the_design_does) {
    faulty_design("bare-promotion", "pseudo-legal\nwithout castling,en-passant,underpromotion");
    const json_t *result = run_json(ON_DESIGN("compare --random 100 --seed 1 --depth 2 --json"));
    cr_assert(json_is_true(json_object_get(result, "equal")));
    cr_assert(json_is_real(json_object_get(result, "cycles_per_move")));
}

Test(design_commands, what_a_design_cannot_do_is_refused) {
    faulty_design("none", "without castling");
    assert_refused(run_shell(ON_DESIGN("perft --suite")), 2, "rules that this design leaves out");
    assert_refused(run_shell(ON_DESIGN("perft --depth 1 --checkpoint c")), 2, "no checkpoint");
    static const char *const jobs[] = {"set build --depth 1", "search --depth 1", "bench",
                                       "uci </dev/null", "ending verify KRK --dir tables"};
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        assert_refused(run_shell(ON_DESIGN("%s"), jobs[i]), 2, "moves, perft and compare only");
    assert_refused(run_shell(ON_DESIGN("moves --fen '6k1/8/8/8/8/8/8/RK6 w A'")), 2, "Chess960");
}

Test(design_commands, a_folder_that_holds_no_sound_design_is_refused) {
    assert_refused(run_shell(ON_DESIGN("moves")), 2, "my design is not a design's folder");
    assert_refused(run_shell("chiptest moves --backend design:"), 2, "name the design's folder");
    faulty_design("none", "pseudo-legal\nwithout castles");
    assert_refused(run_shell(ON_DESIGN("moves")), 2, "design.txt:3: 'castles' is no rule");
    faulty_design("none", "max-cycles 1");
    assert_refused(run_shell(ON_DESIGN("moves")), 2, "design.txt:2: max-cycles takes a number");
    faulty_design("none", "");
    scratch_file("my design/simulator", "#!/bin/sh\necho chiptest design link 0 >&0\n");
    assert_refused(run_shell(ON_DESIGN("moves")), 2, "another version of ChipTest");
}
