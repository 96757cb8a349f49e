#include "chess/random_position.h"
#include "chiptest/codes.h"
#include "codes/symmetry.h"
#include "sets/build/forecast.h"
#include "sets/fixtures.h"

#define BARE_KINGS "8/8/4k3/8/8/4K3/8/8 w - -"

static const ct_set_options plain = {0};

Test(sets, the_start_position_gives_the_published_counts) {
    static const uint64_t positions[] = {1, 20, 400, 5362, 72078};
    static const uint64_t perft[] = {1, 20, 400, 8902, 197281};
    for (unsigned depth = 0; depth < COUNT_OF(positions); depth++) {
        const ct_set_info info = build_set("start.set", search_of(CT_START_FEN, depth), plain);
        cr_assert_eq(info.positions, positions[depth]);
        cr_assert_eq(info.paths, perft[depth]);
    }
}

Test(sets, ply_six_counts_no_illegal_en_passant) {
    const ct_set_options two = {.threads = 2};
    cr_assert_eq(build_set(NULL, search_of(CT_START_FEN, 6), two).positions, 9417681);
}

static void add_tree(ct_set_builder *builder, const ct_position *position, unsigned depth,
                     bool cumulative) {
    if (cumulative || !depth)
        ASSERT_OK(ct_set_builder_add(builder, position, 1, &error));
    ct_move_list list = {0};
    if (depth)
        ct_legal_moves(position, &list);
    for (unsigned i = 0; i < list.count; i++) {
        ct_position child = *position;
        ct_play(&child, list.moves[i]);
        add_tree(builder, &child, depth - 1, cumulative);
    }
}

static void assert_matches_a_tree_walk(ct_set_search search) {
    ct_set_builder *builder = open_builder("walked.set", search.symmetry, MEGABYTES(2));
    add_tree(builder, &search.root, search.depth, search.cumulative);
    finish_builder(builder);
    build_set("searched.set", search, plain);
    assert_same_bytes("searched.set", "walked.set");
}

Test(sets, a_search_holds_what_a_walk_of_the_tree_meets) {
    static const char *const fens[] = {
        KIWIPETE,
        "6k1/2p5/8/KP4q1/8/8/8/8 b - -",
        "r3k2r/1P4P1/8/2pP4/8/8/1p4p1/R3K2R w KQkq c6",
        "r4kr1/8/8/8/8/8/8/R3K1R1 w GAga -",
        "2r3kr/8/8/8/8/8/8/RK5R b HAhc -",
        "8/3n4/2k5/8/8/5K2/1R6/8 b - -",
        /* A quiet move may end the rights or the pawns, or leave a king on the diagonal. */
        "6k1/8/8/8/8/8/8/4K2R w K -",
        "8/1P6/8/8/8/1K6/8/6k1 w - -",
        "7k/8/8/8/8/8/8/K5N1 w - -",
        /* A rook and a king that go home have no right. */
        "4k1r1/8/8/8/8/8/8/R2K4 w - -",
    };
    for (unsigned i = 0; i < 4 * COUNT_OF(fens); i++) {
        ct_set_search search = search_of(fens[i / 4], 3);
        search.symmetry = i & 1;
        search.cumulative = i & 2;
        assert_matches_a_tree_walk(search);
    }
}

Test(sets, so_does_a_search_from_a_random_position) {
    ct_random random = {3};
    for (int round = 0; round < 120; round++) {
        ct_set_search search = {.depth = 2, .symmetry = round % 2};
        ct_random_position(&random, &search.root);
        assert_matches_a_tree_walk(search);
    }
}

Test(sets, every_backend_writes_the_same_bytes) {
    static const char *const backends[] = {"model", "rtl", "lockstep"};
    static const char *const fens[] = {"r3k2r/1P4P1/8/2pP4/8/8/1p4p1/R3K2R w KQkq c6",
                                       "6k1/2p2p2/8/KP2P1q1/8/8/8/8 b - -",
                                       "r4kr1/8/8/8/8/8/8/R3K1R1 w GAga -",
                                       "7k/8/5KQ1/8/8/8/8/8 w - -" /* mates and stalemates */};
    for (unsigned i = 0; i < COUNT_OF(fens); i++) {
        ct_set_search search = search_of(fens[i], 2);
        search.cumulative = true;
        build_set("sw.set", search, plain);
        for (unsigned chip = 0; chip < COUNT_OF(backends); chip++) {
            search.backend.name = backends[chip];
            build_set("chip.set", search, (ct_set_options){.threads = 2});
            assert_same_bytes("chip.set", "sw.set");
        }
    }
}

Test(sets, a_chip_gives_a_position_in_few_bytes_and_requests) {
    ct_set_search search = search_of(CT_START_FEN, 4);
    search.symmetry = true;
    build_set("sw.set", search, plain);
    search.backend.name = "model";
    const ct_set_info info = build_set("chip.set", search, plain);
    assert_same_bytes("chip.set", "sw.set");
    cr_assert_gt(info.generated, info.positions);
    cr_assert_lt(info.board.link_bytes, 4 * info.generated);
    cr_assert_lt(info.board.requests, info.generated / 200);
}

Test(sets, the_bytes_depend_on_neither_threads_nor_memory) {
    ct_set_search search = search_of(CT_START_FEN, 4);
    for (int round = 0; round < 2; round++) {
        const ct_set_info info = build_set("roomy.set", search, plain);
        const ct_set_options tight = {.threads = 3, .memory = MEGABYTES(5)};
        build_set("tight.set", search, tight);
        assert_same_bytes("tight.set", "roomy.set");
        cr_assert_eq(build_set(NULL, search, tight).positions, info.positions);
        search.cumulative = search.symmetry = true;
    }
}

Test(sets, a_shard_that_outgrows_the_memory_is_sorted_in_runs) {
    /* Over a hundred moves for white, and few for black, who thus has few shards. */
    const ct_set_search search = search_of("kb6/pp5p/8/2Q2Q2/Q6Q/3Q4/1Q4Q1/4Q2K w - -", 3);
    assert_matches_a_tree_walk(search);
    const ct_set_options tight = {.memory = MEGABYTES(2)};
    const ct_set_info info = build_set("tight.set", search, tight);
    assert_same_bytes("tight.set", "searched.set");
    cr_assert_eq(build_set(NULL, search, tight).positions, info.positions);
}

Test(sets, symmetry_finds_every_member_of_a_class) {
    ct_set_search search = search_of("7k/8/8/8/8/8/8/K7 w - -", 1);
    search.symmetry = true;
    cr_assert_eq(build_set("classes.set", search, plain).positions, 2);
    ct_set *set = open_sound_set("classes.set");
    for (unsigned member = 0; member < 2 * CT_TRANSFORMS; member++) {
        ct_position position = position_of("7k/8/8/8/8/8/K7/8 b - -");
        ct_transform(&position, member % CT_TRANSFORMS);
        if (member >= CT_TRANSFORMS)
            ct_swap_colours(&position);
        cr_assert_eq(paths_to(set, &position), 2);
    }
    ct_set_close(set);
}

Test(sets, paths_stay_exact_beyond_32_bits) {
    const ct_set_search search = search_of(BARE_KINGS, 16);
    const ct_set_info info = build_set("deep.set", search, plain);
    static uint64_t paths[2][64][64];
    paths[0][20][44] = 1;
    uint64_t total = 0;
    for (unsigned ply = 0; ply < search.depth; ply++) {
        memset(paths[~ply & 1], 0, sizeof *paths);
        total = 0;
        for (int mover = 0; mover < 64; mover++)
            for (int other = 0; other < 64; other++)
                for (int to = 0; to < 64; to++)
                    if (to != mover && abs(to / 8 - mover / 8) < 2 && abs(to % 8 - mover % 8) < 2 &&
                        (abs(to / 8 - other / 8) > 1 || abs(to % 8 - other % 8) > 1)) {
                        paths[~ply & 1][other][to] += paths[ply & 1][mover][other];
                        total += paths[ply & 1][mover][other];
                    }
    }
    ct_set *set = open_sound_set("deep.set");
    cr_assert_gt(paths[0][20][44], UINT32_MAX);
    cr_assert_eq(paths_to(set, &search.root), paths[0][20][44]);
    cr_assert_eq(info.paths, total);
    ct_set_close(set);
}

Test(sets, paths_stop_at_the_largest_count) {
    const ct_set_search search = search_of(BARE_KINGS, 40);
    cr_assert_eq(build_set("deep.set", search, plain).paths, CT_SET_MAX_PATHS);
    ct_set *set = open_sound_set("deep.set");
    cr_assert_eq(paths_to(set, &search.root), CT_SET_MAX_PATHS);
    ct_set_close(set);
}

Test(sets, nothing_follows_a_mate) {
    const ct_set_search search = search_of("R6k/8/6K1/8/8/8/8/8 b - -", 7);
    cr_assert_eq(build_set("empty.set", search, plain).positions, 0);
    ct_set *set = open_sound_set("empty.set");
    cr_assert_eq(paths_to(set, &search.root), 0);
    ct_set_close(set);
}

Test(sets, the_forecasts_bracket_the_true_size) {
    ct_growth growth = {.sizes = {1, 20, 400, 5362, 72078, 822518, 9417681, 96400068, 988187354}};
    for (growth.known = 4; growth.known < 8; growth.known++) {
        cr_assert_geq(ct_forecast_high(&growth, 8 - growth.known), growth.sizes[8]);
        const double low = ct_forecast_low(&growth, 8 - growth.known);
        cr_assert(low < growth.sizes[8] && low > growth.sizes[8] / 10, "%g", low);
    }
}

static void note_progress(void *context, double done) {
    double *last = context;
    cr_assert(done >= *last && done <= 1, "%g after %g", done, *last);
    *last = done;
}

Test(sets, progress_rises_to_the_end) {
    double done = 0;
    build_set(NULL, search_of(CT_START_FEN, 3),
              (ct_set_options){.progress = {note_progress, &done}});
    cr_assert_float_eq(done, 1, 1e-9);
}
