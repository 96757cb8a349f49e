#include "chess/movegen.h"
#include "chess/position.h"
#include "chiptest/compare.h"
#include "compare/faulty_engine.h"
#include "compare/positions/reachable.h"

static void finds(const char *fault, const char *kind, const char *words, int most_men) {
    const json_t *result = difference_in(fault, strcmp(kind, "hang") ? "" : "--timeout 2");
    cr_assert_str_eq(string_field(result, "kind"), kind, "%s", string_field(result, "why"));
    assert_contains(string_field(result, "why"), words);
    const ct_position shrunk = position_of(string_field(result, "fen"));
    cr_assert_leq(ct_count_squares(ct_occupied(&shrunk)), most_men, "%s",
                  string_field(result, "fen"));
}

#define FAULT(name, kind, words, most_men)                                                         \
    Test(gauntlet, finds_##name) {                                                                 \
        finds(#name, kind, words, most_men);                                                       \
    }
#include "compare/faulty/faults.inc"

static json_int_t passes(const char *options) {
    const json_t *result = run_json("chiptest compare --json %s", options);
    cr_assert(json_is_true(json_object_get(result, "equal")));
    cr_assert_eq(integer_field(result, "nodes"), integer_field(result, "reference_nodes"));
    cr_assert_gt(integer_field(result, "positions"), 150);
    return integer_field(result, "positions");
}

Test(gauntlet, passes_the_generator_without_its_faults) {
    passes("--engine 'faulty-engine none'");
    passes("--engine 'faulty-engine castles_onto_rook'");
}

Test(gauntlet, passes_stockfish_in_chess960_too) {
    cr_assert_gt(passes("--engine stockfish"), passes("--engine stockfish --without chess960"));
}

Test(gauntlet, passes_the_chip_in_its_order) {
    passes("--ordered");
}

Test(gauntlet, tells_two_faults_apart) {
    const json_t *findings = json_object_get(
        difference_in("castling_past_a_knight,en_passant_square_not_set", ""), "findings");
    cr_assert_eq(json_array_size(findings), 2);
    assert_contains(string_field(json_array_get(findings, 0), "why"), "double step");
    assert_contains(string_field(json_array_get(findings, 1), "why"), "in the way");
}

Test(gauntlet, does_not_blame_a_move_that_the_engine_never_played) {
    assert_contains(string_field(difference_in("ignores_moves,unmake_forgets_rights", ""), "why"),
                    "does not play a move that it is given");
}

enum { EN_PASSANT = CT_NO_KIND };

/* The targets that were seen, by colour, kind and source. Pieces count as white's. */
typedef uint64_t moves_seen[2][EN_PASSANT + 1][64];

static void note_moves(moves_seen seen, const ct_position *position, unsigned depth) {
    ct_move_list list;
    ct_generate(position, &list);
    for (unsigned i = 0; i < list.count; i++) {
        const ct_move move = list.moves[i];
        const int source = ct_move_source(move), kind = ct_kind_at(position, source);
        seen[kind == CT_PAWN && position->side]
            [ct_is_en_passant(position, move) ? EN_PASSANT : kind][source] |=
            ct_bit(ct_move_target(move));
        if (depth > 1) {
            ct_position child = *position;
            ct_play(&child, move);
            note_moves(seen, &child, depth - 1);
        }
    }
}

static void note_position(void *seen, const char *fen, unsigned depth, double seconds,
                          const ct_finding *finding) {
    (void)seconds, (void)finding;
    const ct_position position = position_of(fen);
    note_moves(seen, &position, depth);
}

static uint64_t possible_targets(int colour, int kind, int source) {
    const int rank = colour == CT_WHITE ? source / 8 : 7 - source / 8;
    const uint64_t step = ct_forward(colour, ct_bit(source));
    const uint64_t captures = ct_pawn_attacks(colour, ct_bit(source));
    if (kind == EN_PASSANT)
        return rank == 4 ? captures : 0;
    if (kind != CT_PAWN)
        return colour == CT_WHITE ? ct_piece_attacks(kind, source, 0) : 0;
    return rank ? step | captures | (rank == 1 ? ct_forward(colour, step) : 0) : 0;
}

/* So one wrong entry in a table of moves cannot hide. */
Test(gauntlet, holds_every_move_of_every_man_from_every_square) {
    static moves_seen seen;
    static ct_check_result result;
    const ct_check_job job = {.on_position = note_position, .context = seen};
    const ct_compare_options options = {.engine = "stockfish", .without = "chess960"};
    ASSERT_OK(ct_check_generator(&job, &options, &result, &error));
    for (int colour = CT_WHITE; colour <= CT_BLACK; colour++)
        for (int kind = CT_PAWN; kind <= EN_PASSANT; kind++)
            for (int source = 0; source < 64; source++)
                cr_expect_eq(possible_targets(colour, kind, source) & ~seen[colour][kind][source],
                             0, "colour %d, kind %d, square %d", colour, kind, source);
}

Test(gauntlet, keeps_from_engines_what_no_game_can_reach) {
    static const struct {
        const char *fen;
        bool reachable;
    } cases[] = {
        {KIWIPETE, true},
        {"4r1k1/8/8/8/8/5n2/8/4K3 w - -", true},   /* the knight uncovered the rook */
        {"4k3/8/8/8/8/8/8/4Kq1r w - -", true},     /* the queen captured, or was a pawn */
        {"4k3/r6K/8/3pP3/8/8/8/8 w - d6", true},   /* the double step uncovered the rook */
        {"4k3/8/8/3pP3/8/8/8/r3K3 w - d6", false}, /* the check is older than the double step */
        {"4k3/8/8/8/8/3n1n2/8/4K3 w - -", false},  /* two knights give check */
        {"4k3/8/8/8/8/8/8/r3K2r w - -", false},
        {"4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -", false},
        {"4k3/8/8/8/8/8/PPPPPPPP/B1B1K3 w - -", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ct_setup setup;
        ASSERT_OK(ct_fen_read(cases[i].fen, &setup, &error));
        cr_assert_eq(ct_looks_reachable(&setup), cases[i].reachable, "%s", cases[i].fen);
    }
}
