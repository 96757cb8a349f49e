/* The rows are those of the Chessprogramming wiki's "Perft Results". */
#include "chess/random_position.h"
#include "perft/backends.h"
#include "perft/stats.h"

#include <string.h>

#define ROOK_ENDING "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"

/* Nodes, captures, en passant, castles, promotions, checks, mates, discovered and double checks. */
static const ct_perft_counts start[] = {{20, 0, 0, 0, 0, 0, 0, 0, 0},
                                        {400, 0, 0, 0, 0, 0, 0, 0, 0},
                                        {8902, 34, 0, 0, 0, 12, 0, 0, 0},
                                        {197281, 1576, 0, 0, 0, 469, 8, 0, 0},
                                        {4865609, 82719, 258, 0, 0, 27351, 347, 6, 0},
                                        {119060324, 2812008, 5248, 0, 0, 809099, 10828, 329, 46}};
static const ct_perft_counts kiwipete[] = {
    {48, 8, 0, 2, 0, 0, 0, 0, 0},
    {2039, 351, 1, 91, 0, 3, 0, 0, 0},
    {97862, 17102, 45, 3162, 0, 993, 1, 0, 0},
    {4085603, 757163, 1929, 128013, 15172, 25523, 43, 42, 6}};
static const ct_perft_counts rook_ending[] = {{14, 1, 0, 0, 0, 2, 0, 0, 0},
                                              {191, 14, 0, 0, 0, 10, 0, 0, 0},
                                              {2812, 209, 2, 0, 0, 267, 0, 3, 0},
                                              {43238, 3348, 123, 0, 0, 1680, 17, 106, 0},
                                              {674624, 52051, 1165, 0, 0, 52950, 0, 1292, 3}};

static ct_perft_result stats_of(const char *fen, unsigned depth, ct_perft_options options) {
    const ct_position position = position_of(fen);
    ct_perft_result result;
    options.stats = true;
    ASSERT_OK(ct_perft(&position, depth, &options, &result, &error));
    return result;
}

static void assert_table(const char *fen, const ct_perft_counts *rows, unsigned depth,
                         ct_perft_options options) {
    const ct_perft_result result = stats_of(fen, depth, options);
    for (unsigned i = 0; i < depth; i++)
        cr_assert_arr_eq(&result.by_depth[i + 1], &rows[i], sizeof *rows, "depth %u of %s", i + 1,
                         fen);
    cr_assert_arr_eq(&result.counts, &rows[depth - 1], sizeof *rows);
}

static void the_tables_are_the_published_ones(const char *backend) {
    const ct_perft_options options = {.backend.name = backend, .divide = true};
    const unsigned more = strcmp(backend, "sw") == 0;
    assert_table(KIWIPETE, kiwipete, 1, options);
    assert_table(KIWIPETE, kiwipete, 3 + more, options);
    assert_table(ROOK_ENDING, rook_ending, 4 + more, options);
    const ct_perft_counts found =
        stats_of("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 3, options).counts;
    const uint64_t published[] = {9467, 1021, 4, 0, 120, 38, 22};
    cr_assert_arr_eq(&found, published, sizeof published);
}
ON_EVERY_BACKEND(stats, the_tables_are_the_published_ones)

Test(stats, threads_and_a_crowded_hash_table_change_no_row) {
    assert_table(CT_START_FEN, start, 6, (ct_perft_options){.threads = 4, .hash_megabytes = 8});
}

static void each_kind_of_check_is_told_apart(const char *backend) {
    static const struct {
        const char *fen;
        uint64_t checks, mates, discovered, doubled;
    } cases[] = {
        {"4k3/8/8/8/4N3/8/8/K3R3 w - -", 8, 0, 6, 2},
        {"5k2/8/8/8/8/8/8/4K2R w K -", 3, 0, 0, 0},         /* the castled rook has moved */
        {"4k3/8/8/8/8/8/4K3/4R3 w - -", 6, 0, 6, 0},        /* the king uncovers */
        {"8/1k6/8/1Pp5/8/8/8/KR6 w - c6", 1, 0, 0, 1},      /* en passant, by the pawn and a rook */
        {"1k6/8/8/1Pp5/8/8/8/KR6 w - c6", 1, 0, 1, 0},      /* by the rook alone */
        {"8/1k6/8/1Pp5/8/8/8/K7 w - c6", 1, 0, 0, 0},       /* by the pawn alone */
        {"8/5k2/8/3pP3/8/1B6/8/K7 w - d6", 3, 0, 1, 0},     /* through the captured pawn */
        {"3qkb2/3p1p2/8/8/4N3/8/8/K3R3 w - -", 8, 2, 6, 0}, /* a mate is neither kind */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ct_perft_counts found =
            stats_of(cases[i].fen, 1, (ct_perft_options){.backend.name = backend}).counts;
        cr_assert(found.checks == cases[i].checks && found.mates == cases[i].mates &&
                      found.discovered_checks == cases[i].discovered &&
                      found.double_checks == cases[i].doubled,
                  "%s", cases[i].fen);
    }
}
ON_EVERY_BACKEND(stats, each_kind_of_check_is_told_apart)

/* The software finds the checkers, and plays only some moves; a chip is asked about them all. */
Test(stats, the_software_and_the_model_agree_on_random_positions) {
    ct_backend *model;
    ASSERT_OK(ct_backend_open(&(ct_backend_spec){.name = "model"}, &model, &error));
    ct_random random = {18};
    ct_perft_counts by_software = {0}, by_chip = {0};
    for (int i = 0; i < 3000; i++) {
        ct_position position;
        ct_random_position(&random, &position);
        ct_software_stats(&position, 1, &by_software);
        ASSERT_OK(ct_backend_load(model, &position, &error));
        ASSERT_OK(ct_backend_stats(model, 1, &by_chip, &error));
        cr_assert_arr_eq(&by_chip, &by_software, sizeof by_chip, "%s",
                         ct_fen_write(&position, (char[CT_FEN_SIZE]){0}));
    }
    ct_backend_close(model);
    cr_assert(by_chip.discovered_checks && by_chip.double_checks && by_chip.mates);
}

Test(stats, a_game_that_must_end_keeps_the_rows_before_its_end) {
    /* White's only move takes the rook, and stalemates. */
    const ct_perft_result result =
        stats_of("6rK/7N/8/8/8/8/2Q5/k7 w - -", 9, (ct_perft_options){0});
    cr_assert(result.by_depth[1].nodes == 1 && result.by_depth[1].captures == 1);
    cr_assert(result.by_depth[2].nodes == 0 && result.counts.nodes == 0);
}

Test(stats, the_command_prints_the_last_ply_and_then_the_table) {
    const char *command = "chiptest perft --fen '" ROOK_ENDING "' --depth 3 --stats";
    assert_contains(
        run_shell("%s", command).out,
        "Checks: 267\nMates: 0\nDiscovered checks: 3\nDouble checks: 0\n\n"
        "Depth  Nodes  Captures  E.p.  Castles  Promotions  Checks  Discovered  Double  Mates\n"
        "    1     14         1     0        0           0       2           0       0      0\n"
        "    2    191        14     0        0           0      10           0       0      0\n"
        "    3   2812       209     2        0           0     267           3       0      0\n");
    const json_t *result = run_json("%s --json", command);
    const json_t *rows = json_object_get(result, "depths");
    cr_assert_eq(integer_field(result, "checks"), 267);
    cr_assert_eq(integer_field(result, "discovered_checks"), 3);
    cr_assert_eq(json_array_size(rows), 3);
    cr_assert_eq(integer_field(json_array_get(rows, 1), "depth"), 2);
    cr_assert_eq(integer_field(json_array_get(rows, 1), "captures"), 14);
}
