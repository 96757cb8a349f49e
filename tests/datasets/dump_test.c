/* `set dump` and its labels. */
#include "datasets/positions.h"

#define MATE_IN_ONE "7k/8/6K1/8/8/8/8/R7 w - -"

static const char *dump_of(const char *fen, const char *options) {
    SET("build --fen '%s' --depth 0 --out one.set", fen);
    return OUTPUT("chiptest set dump one.set %s", options);
}

Test(set_dump, each_format_has_its_labels) {
    cr_assert_str_eq(dump_of(KIWIPETE, "--paths --perft 2"),
                     KIWIPETE " paths 1; D1 48; D2 2039;\n");
    cr_assert_str_eq(dump_of(MATE_IN_ONE, "--format epd --search 3"),
                     MATE_IN_ONE " ce 32766; bm Ra8#; acd 3;\n");
    cr_assert_str_eq(
        dump_of(MATE_IN_ONE, "--format csv --search 3 --paths --line --root '" STALEMATED "'"),
        "fen,paths,score,bestmove,line\n" MATE_IN_ONE " 0 1,1,31999,a1a8,impossible\n");
    cr_assert_str_eq(dump_of(MATED, "--format epd --search 3"), MATED " ce -32767; acd 3;\n");
    cr_assert_str_eq(dump_of(STALEMATED, "--format csv --search 1 --perft 1"),
                     "fen,D1,score,bestmove\n" STALEMATED " 0 1,0,0,\n");
    cr_assert_str_eq(dump_of("rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq -",
                             "--line | cut -d ' ' -f 7-"),
                     "c0 \"Nf3\";\n");
}

Test(set_dump, scores_are_those_of_eval_and_search) {
    json_t *eval = run_json("chiptest eval --fen '" KIWIPETE "' --json");
    cr_assert_str_eq(dump_of(KIWIPETE, "--score"),
                     formatted(KIWIPETE " ce %d;\n", (int)integer_field(eval, "score")));
    json_t *found = run_json("chiptest search --fen '" KIWIPETE "' --depth 5 --hash 1 --json");
    assert_contains(
        dump_of(KIWIPETE, "--search 5 --format csv"),
        formatted(",%d,%s\n", (int)integer_field(found, "score"), string_field(found, "bestmove")));
}

Test(set_dump, the_text_does_not_depend_on_the_threads) {
    SET("build --depth 2 --out two.set");
    SET("build --depth 4 --out four.set");
    static const char *const jobs[] = {"two.set --search 3 --perft 2 --line", "four.set --paths"};
    for (unsigned i = 0; i < COUNT_OF(jobs); i++)
        OUTPUT("chiptest set dump %s --threads 1 --format csv >one && chiptest set dump %s "
               "--threads 5 --out new/five.csv && cmp one new/five.csv",
               jobs[i], jobs[i]);
    cr_assert_str_eq(OUTPUT("sort -u one | wc -l"), "72079\n");
}

Test(set_dump, perft_labels_make_a_suite) {
    SET("build --depth 1 --out one.set");
    static const char *const names[] = {"suite.fen", "suite.epd", "suite.csv"};
    for (unsigned i = 0; i < COUNT_OF(names); i++) {
        cr_assert_eq(SET("dump one.set --perft 3 --paths --score --out %s", names[i]), 20);
        json_t *checked = run_json("chiptest perft --suite %s --backend model --json", names[i]);
        cr_assert_eq(integer_field(checked, "passed"), 60);
    }
}

Test(set_dump, a_dump_that_fails_leaves_the_old_file) {
    SET("build --depth 3 --out a.set");
    SET("build --depth 1 --symmetry --out classes.set");
    OUTPUT("mkdir out; echo old >out/a.epd; cp a.set copy");
    assert_refused(run_shell("ulimit -f 100; chiptest set dump a.set --out out/a.epd"), 3,
                   "cannot write out/a.epd");
    cr_assert_str_eq(OUTPUT("ls -A out; cat out/a.epd"), "a.epd\nold\n");
    static const char *const cases[][2] = {
        {"a.set --out copy", "--force"},
        {"copy --out copy --force", "would replace the input"},
        {"a.set --out b.set", "names another format"},
        {"a.set --out b.epd.gz", "names another format"},
        {"a.set --out b.epd --format csv", "names another format"},
        {"a.set --score --json", "does not go with --json"},
        {"a.set --through a.set", "--through needs --line"},
        {"classes.set --line", "symmetry"},
    };
    for (unsigned i = 0; i < COUNT_OF(cases); i++)
        assert_refused(run_shell("chiptest set dump %s", cases[i][0]), 2, cases[i][1]);
}
