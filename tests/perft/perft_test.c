#include "chiptest/perft.h"
#include "count/hash.h"
#include "perft/backends.h"

#include <string.h>

static ct_perft_result perft_of(const char *fen, unsigned depth, ct_perft_options options) {
    const ct_position position = position_of(fen);
    ct_perft_result result;
    ASSERT_OK(ct_perft(&position, depth, &options, &result, &error));
    return result;
}

static void positions_that_others_got_wrong_count_right(const char *backend) {
    static const struct {
        const char *fen, *moves, *move;
        bool legal;
        json_int_t nodes[4];
    } cases[] = {
        {"6k1/2p5/8/KP4q1/8/8/8/8 b - - 0 1", "c7c5", "b5c6", false, {4, 100, 435, 11768}},
        {"2k5/8/8/8/3pP3/8/8/6K1 b - e3 0 1", "", "d4e3", true, {7, 40, 292, 1846}},
        {"6k1/8/8/8/8/8/8/3R1RK1 w F - 0 1", "", "g1f1", false, {23, 69, 1895, 7647}},
        {"r5k1/8/8/8/8/8/8/RK6 w A - 0 1", "", "b1a1", true, {11, 149, 2267, 34373}},
        {"rn2k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "a1a8", "e8g8", true, {15, 294, 4786, 109627}},
        {"4k3/8/8/8/8/8/8/B3K2N w KQ - 0 1", "", "e1g1", false, {14, 67, 1118, 6576}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (int depth = 1; depth <= 4; depth++) {
            json_t *result = run_json("chiptest perft --fen '%s' --moves '%s' --depth %d --divide "
                                      "--backend %s --json",
                                      cases[i].fen, cases[i].moves, depth, backend);
            cr_assert_eq(integer_field(result, "nodes"), cases[i].nodes[depth - 1], "%s, depth %d",
                         cases[i].fen, depth);
            const json_t *divide = json_object_get(result, "divide");
            cr_assert_eq(json_object_get(divide, cases[i].move) != NULL, cases[i].legal);
        }
    const char *const command = "chiptest perft --depth 1 --backend";
    assert_contains(run_shell("%s %s --fen '%s'", command, backend, cases[5].fen).err, "warning");
    assert_refused(run_shell("%s %s --fen '6k1/8/8/8/8/8/8/1K4R1 w - - 0 1'", command, backend), 2,
                   "in check");
}
ON_EVERY_BACKEND(perft, positions_that_others_got_wrong_count_right)

static void threads_hash_and_bulk_change_no_count(const char *backend) {
    const char *fen = "8/2p5/8/KP6/5p1k/8/4P3/8 w - -";
    const ct_perft_result plain = perft_of(fen, 6, (ct_perft_options){.divide = true});
    for (unsigned choice = 0; choice < 8; choice++) {
        const ct_perft_result found = perft_of(fen, 6,
                                               (ct_perft_options){.backend.name = backend,
                                                                  .divide = true,
                                                                  .threads = choice & 1 ? 3 : 1,
                                                                  .hash_megabytes = choice >> 1 & 1,
                                                                  .no_bulk = choice & 4});
        cr_assert_eq(found.counts.nodes, plain.counts.nodes);
        cr_assert_arr_eq(found.divide, plain.divide, sizeof plain.divide);
        cr_assert_eq(found.cycles > 0, strcmp(backend, "sw") != 0);
    }
}
ON_EVERY_BACKEND(perft, threads_hash_and_bulk_change_no_count)

static void depth_0_is_one_and_a_mate_has_no_nodes(const char *backend) {
    const ct_perft_options options = {.backend.name = backend, .divide = true, .stats = true};
    const char *mate = "R6k/8/6K1/8/8/8/8/8 b - -";
    cr_assert_eq(perft_of(mate, 0, options).counts.nodes, 1);
    cr_assert_eq(perft_of(mate, 1, options).counts.nodes, 0);
    cr_assert_eq(perft_of(mate, 31, options).counts.nodes, 0);
}
ON_EVERY_BACKEND(perft, depth_0_is_one_and_a_mate_has_no_nodes)

Test(perft, a_crowded_table_shared_by_threads_gives_the_known_counts) {
    const ct_perft_options options = {.threads = 4, .hash_megabytes = 1};
    cr_assert_eq(perft_of(CT_START_FEN, 6, options).counts.nodes, 119060324);
}

Test(perft, the_table_keeps_counts_of_63_bits_and_tells_near_positions_apart) {
    static const char *const others[] = {
        "r3k3/8/8/3pP3/8/8/8/4K3 w q -", "r3k3/8/8/3pP3/8/8/8/4K3 w - d6",
        "r3k3/8/8/3pP3/8/8/8/4K3 b q -", "r3k3/8/8/3pN3/8/8/8/4K3 w q -"};
    const ct_position position = position_of("r3k3/8/8/3pP3/8/8/8/4K3 w q d6");
    const uint64_t stored = INT64_MAX - 5;
    uint64_t found;
    ct_count_hash table;
    ASSERT_OK(ct_count_hash_open(&table, 1, &error));
    ct_count_hash_store(&table, ct_count_key_of(&position, 9), 9, 1, &stored);
    cr_assert(ct_count_hash_find(&table, ct_count_key_of(&position, 9), 1, &found));
    cr_assert_eq(found, stored);
    cr_assert_not(ct_count_hash_find(&table, ct_count_key_of(&position, 8), 1, &found));
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        const ct_position other = position_of(others[i]);
        cr_assert_not(ct_count_hash_find(&table, ct_count_key_of(&other, 9), 1, &found));
    }
    ct_count_hash_close(&table);
}

Test(perft, a_count_beyond_63_bits_is_refused) {
    assert_refused(run_shell("chiptest perft --fen 'k7/8/8/8/8/8/8/7K w - -' --depth 31 --hash 16"),
                   2, "exceeds 2^63");
}

Test(perft, a_table_that_cannot_fit_says_what_it_needs) {
    assert_refused(run_shell("chiptest perft --depth 9 --hash 999999999"), 3, "999999999 MB");
#ifndef __SANITIZE_ADDRESS__
    assert_refused(run_shell("ulimit -v 400000; chiptest perft --depth 9 --hash 500"), 3,
                   "may use");
#endif
}

static void keep_progress(void *context, double done) {
    double *last = context;
    *last = done > *last && *last >= 0 ? done : -1;
}

Test(perft, progress_rises_to_one) {
    double last = 0;
    perft_of(CT_START_FEN, 5, (ct_perft_options){.threads = 2, .progress = {keep_progress, &last}});
    cr_assert_eq(last, 1.0);
}

Test(perft, divide_prints_as_stockfish_does) {
    const char *text = run_shell("chiptest perft --depth 3 --divide").out;
    assert_contains(text, "e2e4: 600\n");
    assert_contains(text, "\n\nNodes searched: 8902\n");
}

Test(perft, bad_usage_is_refused_with_its_cause) {
    assert_refused(run_shell("chiptest perft"), 2, "--depth");
    assert_refused(run_shell("chiptest perft 5"), 2, "--depth");
    assert_refused(run_shell("chiptest perft --depth 32"), 2, "0 to 31");
    assert_refused(run_shell("chiptest perft --depth -1"), 2, "0 to 31");
    assert_refused(run_shell("chiptest perft --depth 2 --moves e2e5"), 2, "e2e5");
    assert_refused(run_shell("chiptest perft --depth 2 --threads 0"), 2, "--threads");
    assert_refused(run_shell("chiptest perft --depth 2 --suite"), 2, "does not go with");
}

static void the_perftree_wrapper_follows_the_protocol(const char *backend) {
    const char *command =
        formatted("CHIPTEST_BACKEND=%s chiptest-perftree 2 '8/8/8/8/8/k7/8/K7 w - - 0 1'", backend);
    cr_assert_str_eq(run_shell("%s", command).out, "a1b1 3\n\n3\n");
    const char *after_moves = run_shell("%s 'a1b1 a3b3'", command).out;
    assert_contains(after_moves, "b1c1 6\n");
    assert_contains(after_moves, " 6\n\n12\n");
    assert_refused(run_shell("%s a1a2", command), 2, "a1a2");
}
ON_EVERY_BACKEND(perft, the_perftree_wrapper_follows_the_protocol)

Test(perft, the_perftree_wrapper_refuses_an_unknown_backend) {
    assert_refused(run_shell("CHIPTEST_BACKEND=sv chiptest-perftree 1 '" CT_START_FEN "'"), 2,
                   "unknown backend");
}
