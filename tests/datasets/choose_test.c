/* `set sample` and `set filter`. */
#include "datasets/positions.h"

Test(set_choice, a_sample_follows_from_its_seed_and_keeps_the_paths) {
    SET("build --depth 3 --out all.set");
    cr_assert_eq(SET("sample all.set --count 500 --seed 7 --threads 1 --out a.set"), 500);
    SET("sample all.set --count 500 --seed 7 --threads 3 --out b.set");
    assert_same_bytes("a.set", "b.set");
    SET("intersect all.set a.set --out b.set");
    assert_same_bytes("a.set", "b.set");
    SET("sample all.set --count 500 --seed 8 --out b.set");
    const json_int_t shared = SET("intersect a.set b.set"); /* 47 on average */
    cr_assert(shared > 20 && shared < 80, "%d", (int)shared);
    assert_contains(run_shell("chiptest set sample all.set --count 6000 --out b.set").err, "5362");
    assert_same_bytes("all.set", "b.set");
}

Test(set_choice, every_position_is_sampled_equally_often) {
    enum { POSITIONS = 400, COUNT = 100, SEEDS = 40 };
    build_set("all.set", search_of(CT_START_FEN, 2), (ct_set_options){0});
    ct_set *all = open_sound_set("all.set");
    const ct_set_options options = {.path = scratch_path("some.set")};
    unsigned times[POSITIONS] = {0};
    ct_set_reader *reader;
    ASSERT_OK(ct_set_reader_open(all, &reader, &error));
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        ct_set_info info;
        ASSERT_OK(ct_set_sample(all, COUNT, seed, &options, &info, &error));
        ct_set *some = open_sound_set("some.set");
        ASSERT_OK(ct_set_reader_seek(reader, 0, &error));
        for (unsigned i = 0; i < POSITIONS; i++) {
            ct_position position;
            ASSERT_OK(ct_set_reader_next(reader, &position, &(uint64_t){0}, &error));
            times[i] += paths_to(some, &position) > 0;
        }
        ct_set_close(some);
    }
    /* Each count has the mean 10 and the variance 7.5. The bounds are four standard deviations. */
    double squares = 0, first_half = 0;
    for (unsigned i = 0; i < POSITIONS; i++) {
        squares += (times[i] - 10.0) * (times[i] - 10.0) / 7.5;
        first_half += i < POSITIONS / 2 ? times[i] : 0;
    }
    cr_assert(squares > 287 && squares < 513, "%f", squares);
    cr_assert(first_half > 1890 && first_half < 2110, "%f", first_half);
    ct_set_reader_close(reader);
    ct_set_close(all);
}

Test(set_choice, each_condition_keeps_its_positions) {
    static const char *const positions[] = {
        CT_START_FEN,
        MATED,
        STALEMATED,
        "1K6/1P1k4/8/8/8/8/r7/2R5 w - -", /* rook and pawn against rook */
        "2r5/R7/8/8/8/8/1p1K4/1k6 b - -", /* the same for black */
        "4k3/8/8/8/8/8/4q3/4K3 w - -",    /* in check, and takes the queen */
    };
    static const char *const cases[][2] = {
        {"--material KRPKR", "3"},
        {"--material krvkrp", "4"},
        {"--material KPRKR,KQK", "23"},
        {"--material KRPKR --side black", ""},
        {"--side b", "24"},
        {"--men ..3", "25"},
        {"--check", "15"},
        {"--no-check", "0234"},
        {"--mate", "1"},
        {"--stalemate", "2"},
        {"--legal-moves 1", "5"},
        {"--legal-moves 20 --men 32", "0"},
        {"--paths 2..3", "12"},
        {"--score -32000", "1"},
        {"--score ..-500", "15"},
        {"--score ..-500 --search 2", "1"},
    };
    const char *list = "";
    for (unsigned i = 0; i < COUNT_OF(positions); i++)
        list = formatted("%s%s paths %u;\n", list, positions[i], i + 1);
    scratch_file("list", list);
    SET("build --from list --out all.set");
    for (unsigned i = 0; i < COUNT_OF(cases); i++)
        cr_assert_str_eq(OUTPUT("chiptest set filter all.set %s --out kept.set >report && chiptest "
                                "set has kept.set --from list | awk '$2 { printf $2 - 1 }'",
                                cases[i][0]),
                         cases[i][1], "%s", cases[i][0]);
    SET("build --from list --symmetry --out classes.set");
    cr_assert_eq(SET("filter classes.set --material KQK"), 2);
    assert_refused(run_shell("chiptest set filter classes.set --side white"), 2, "symmetry");
}

/* The published table has 8 mates among the 197,281 paths of four plies, and 469 checks. */
Test(set_choice, the_mates_and_checks_of_ply_four_are_the_known_ones) {
    SET("build --depth 4 --out all.set");
    SET("filter all.set --mate --out mates.set");
    SET("filter all.set --check --threads 3 --out checks.set");
    cr_assert_eq(integer_field(run_json("chiptest set info mates.set --json"), "paths"), 8);
    cr_assert_eq(integer_field(run_json("chiptest set info checks.set --json"), "paths"), 469);
}

Test(set_choice, bad_conditions_are_refused) {
    SET("build --depth 1 --out a.set");
    static const char *const cases[][2] = {
        {"sample a.set", "needs --count"},
        {"filter a.set", "needs a condition"},
        {"filter a.set --material KRP", "names no material"},
        {"filter a.set --material KPK,", "names no material"},
        {"filter a.set --men 3-5", "a range such as 10..20"},
        {"filter a.set --score ..", "a range such as -30..30"},
        {"filter a.set --mate --stalemate", "does not go with"},
        {"filter a.set --check --search 4", "--search needs --score"},
        {"filter a.set --check --out a.epd", "names another format"},
    };
    for (unsigned i = 0; i < COUNT_OF(cases); i++)
        assert_refused(run_shell("chiptest set %s", cases[i][0]), 2, cases[i][1]);
    assert_refused(run_shell("chiptest set filter a.set --score 0 --search 12 --memory 9"), 3,
                   "the search needs about");
}
