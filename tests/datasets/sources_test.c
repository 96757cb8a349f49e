/* `set build --from` and `set has --from`. */
#include "chess/epd.h"
#include "chess/notation.h"
#include "chess/random_position.h"
#include "datasets/positions.h"
#include "sources/epd/list.h"

#define GAMES                                                                                      \
    "[WhiteElo \"2500\"]\n[BlackElo \"2400\"]\n\n1. e4 e5 2. Nf3 Nc6 1-0\n\n"                      \
    "[Event \"b\"]\n\n1. Nf3 Nc6 2. e4 e5 3. Bb5 *\n\n"                                            \
    "[Event \"c\"]\n\n1. e4 Ke7 *\n"

static json_int_t paths_in(const char *set, const char *moves) {
    return integer_field(run_json("chiptest set has %s --moves '%s' --json", set, moves), "paths");
}

Test(set_sources, games_give_every_position_and_bad_ones_are_named) {
    scratch_file("games", GAMES);
    const run_result built = run_shell("chiptest set build --from games --out a.set --json");
    assert_contains(built.out, "\"positions\": 9,");
    assert_contains(built.out, "\"games\": 2, \"skipped\": 1");
    assert_contains(built.err, "games:12: game skipped");
    cr_assert_eq(paths_in("a.set", "e4 e5 Nf3 Nc6"), 2);
    cr_assert_eq(paths_in("a.set", "e4"), 1);
    cr_assert_eq(SET("build --from games --plies 4"), 1);
    cr_assert_eq(SET("build --from games --plies 3.."), 4);
    cr_assert_eq(SET("build --from games --plies ..1"), 3);
    cr_assert_eq(SET("build --from games --min-elo 2400"), 5);
}

Test(set_sources, every_form_of_the_same_files_gives_the_same_set) {
    scratch_file("a.pgn", GAMES);
    scratch_file("b.epd", "# two\n" KIWIPETE "\n" MATED " id \"[Event \\\"x\\\"]\";\n");
    cr_assert_eq(SET("build --from a.pgn b.epd --out both.set"), 11);
    OUTPUT(
        "mkdir in; gzip <a.pgn >in/a.gz; zstd -q <b.epd >in/b.zst; echo Read me >in/notes; "
        "for f in a.pgn b.epd; do iconv -t UTF-16 $f >wide-${f%%.*}; tr '\\n' '\\r' <$f >mac-$f; "
        "done; chiptest set build --from b.epd --out b.set");
    static const char *const forms[] = {
        "in/a.gz in/b.zst",  "in --threads 3", "b.epd --from=a.pgn",  "- --from b.epd <in/a.gz",
        "a.pgn - <in/b.zst", "wide-a wide-b",  "mac-a.pgn mac-b.epd", "b.set a.pgn"};
    for (unsigned i = 0; i < COUNT_OF(forms); i++) {
        SET("build --out other.set --from %s", forms[i]);
        assert_same_bytes("other.set", "both.set");
    }
}

Test(set_sources, the_released_packed_games_hold_the_positions_of_their_pgn) {
    SET("build --from '%s' --out a.set", source_path("tests/games/released/packed.games"));
    SET("build --from '%s' --out b.set", source_path("tests/games/released/games.pgn"));
    assert_same_bytes("a.set", "b.set");
}

Test(set_sources, roots_expand_as_one_root_does) {
    SET("build --depth 1 --out one.set");
    SET("build --depth 3 --out three.set");
    OUTPUT("chiptest set dump one.set --out one.fen");
    static const char *const roots[] = {"one.fen", "one.set", "one.fen --backend model"};
    for (unsigned i = 0; i < COUNT_OF(roots); i++) {
        SET("build --from %s --depth 2 --out again.set", roots[i]);
        assert_same_bytes("again.set", "three.set");
    }
    cr_assert_eq(SET("build --from one.fen --depth 1 --cumulative"), 420);
}

Test(set_sources, has_answers_each_line_in_order) {
    scratch_file("a.pgn", GAMES);
    scratch_file("list", "# first\r\n " KIWIPETE " id \"k\";\r\n\r\n" CT_START_FEN "\r\n");
    SET("build --from a.pgn --out a.set");
    cr_assert_str_eq(OUTPUT("chiptest set has a.set --from list"),
                     "missing\t0\t" KIWIPETE " id \"k\";\nfound\t2\t" CT_START_FEN "\n");
    cr_assert_str_eq(OUTPUT("chiptest set has a.set --from a.pgn | cut -f 2 | xargs"),
                     "2 1 1 1 2 2 1 1 1 2 1\n");
    cr_assert_str_eq(
        OUTPUT("chiptest set has a.set --from list a.pgn --from list | cut -f 2 | xargs"),
        "0 2 2 1 1 1 2 2 1 1 1 2 1 0 2\n");
    json_t *counts = run_json("chiptest set has a.set --from list a.pgn --json");
    cr_assert_eq(integer_field(counts, "found"), 12);
    cr_assert_eq(integer_field(counts, "missing"), 1);
    cr_assert_eq(run_shell("echo '" KIWIPETE "' | chiptest set has a.set --from -").status, 1);
}

Test(set_sources, an_answer_holds_its_line_without_the_marks_around_it) {
    SET("build --depth 0 --out a.set");
    OUTPUT("printf '\\302\\240\\n\\357\\273\\277%%s\\tid x;\\0\\n\\32' '" CT_START_FEN
           "' >odd.epd");
    cr_assert_str_eq(OUTPUT("chiptest set has a.set --from odd.epd | tr '\\0' 0"),
                     "found\t1\t" CT_START_FEN "\tid x;\n");
}

Test(set_sources, a_list_of_many_chunks_keeps_its_order_and_its_line_numbers) {
    SET("build --depth 4 --out four.set");
    const json_int_t some = SET("sample four.set --count 999 --out some.set");
    OUTPUT("chiptest set dump four.set --out four.fen; chiptest set has some.set --from four.fen "
           "--threads 3 >answers; cut -f 3 answers | cmp - four.fen");
    cr_assert_str_eq(OUTPUT("grep -c ^found answers"), formatted("%d\n", (int)some));
    assert_refused(run_shell("echo x >>four.fen; chiptest set has some.set --from four.fen --json"),
                   2, "four.fen:72079: bad FEN");
}

Test(set_sources, bad_sources_are_refused_with_their_cause) {
    scratch_file("a.pgn", GAMES);
    scratch_file("a.fen", CT_START_FEN "\n");
    scratch_file("comments.epd", "# none\n");
    SET("build --depth 1 --symmetry --out classes.set");
    SET("dump classes.set --out labels.csv");
    OUTPUT("mkdir in; cp a.fen in/list; gzip <a.fen | head -c 40 >cut.gz; iconv -t UTF-16LE a.fen "
           ">wide; head -c 1100000 /dev/zero | tr '\\0' 1 >long.fen");
    static const char *const cases[][2] = {
        {"build --from a.fen absent", "cannot open absent"},
        {"build --from a.fen comments.epd", "comments.epd holds no positions"},
        {"build --from cut.gz", "cut.gz: the archive is cut off"},
        {"build --from wide", "wide:1: this is not a text file"},
        {"build --from long.fen", "long.fen:1: the line is longer"},
        {"build --from labels.csv", "labels.csv is CSV"},
        {"build --from classes.set", "was built with symmetry"},
        {"build --from a.pgn --plies 6", "no game reaches those plies"},
        {"build --from a.pgn --plies 5..4", "--plies takes"},
        {"build --from a.pgn --min-elo 2401", "no game passes"},
        {"build --from a.fen --plies 0", "the files hold none"},
        {"build --from a.fen --cumulative", "--cumulative needs --depth"},
        {"build --from in --out in/list --force", "would replace the input in/list"},
        {"build a.pgn", "files go after --from"},
        {"has classes.set a.fen", "a list goes after --from"},
        {"has classes.set --from classes.set", "is a position set, not FEN"},
        {"has classes.set --from a.fen --moves e4", "does not go with"},
    };
    for (unsigned i = 0; i < COUNT_OF(cases); i++)
        assert_refused(run_shell("chiptest set %s", cases[i][0]), 2, cases[i][1]);
}

Test(set_sources, little_memory_serves_for_lists_and_is_refused_for_games) {
    scratch_file("a.pgn", GAMES);
    SET("build --depth 3 --out three.set");
    SET("dump three.set --paths --out three.epd");
    SET("build --from three.epd --memory 4 --threads 8 --out again.set");
    assert_same_bytes("again.set", "three.set");
    assert_refused(run_shell("chiptest set build --from a.pgn --memory 4"), 3,
                   "reading games needs");
}

typedef struct {
    ct_list_line line;
    bool warned;
} heard;

static void hear_line(void *context, const ct_list_line *line) {
    ((heard *)context)->line = *line;
}

static void hear_warning(void *context, const char *at, const char *warning) {
    ((heard *)context)->warned = at && warning;
}

Test(set_sources, the_short_cut_reads_what_the_epd_reader_does) {
    static const char *const tails[] = {"",
                                        " 3 17",
                                        " 0 1 paths 12;",
                                        " paths 7;",
                                        " hmvc 4; id x",
                                        " bm e4; c0 \"a; b\";",
                                        ";D1 20 # \"",
                                        " c0 \"\\\"\";"};
    static const char letters[] = "pPkKqQrRnb18/ -e36w;\"0";
    ct_random random = {18};
    unsigned accepted = 0;
    for (int round = 0; round < 40000; round++) {
        ct_position position;
        char text[2 * CT_FEN_SIZE], copy[sizeof text];
        ct_random_scattered_position(&random, &position);
        stpcpy(strchr(ct_epd_write(&position, text), '\0'), tails[round % COUNT_OF(tails)]);
        if (ct_random_below(&random, 4))
            text[1 + ct_random_below(&random, (uint32_t)strlen(text) - 1)] =
                letters[ct_random_below(&random, sizeof letters - 1)];
        ct_epd record;
        bool sound = ct_epd_read(memcpy(copy, text, sizeof copy), &record, NULL) == CT_OK;
        const char *paths = sound ? ct_epd_find(&record, "paths") : NULL, *stop;
        const uint64_t count = paths ? strtoull(paths, NULL, 10) : 1;
        sound &= !paths || (count && !paths[strspn(paths, "0123456789")]);
        heard got = {0};
        const ct_list_listener listener = {&got, hear_line, hear_warning};
        const bool read = ct_list_read(text, strlen(text), &listener, &stop, NULL) == CT_OK;
        if (read != sound ||
            (sound && (!ct_position_equal(&got.line.position, &record.setup.position) ||
                       got.line.paths != count || got.warned != (record.setup.warning[0] != 0))))
            cr_assert_fail("%s", text);
        accepted += sound;
    }
    cr_assert(accepted > 10000 && accepted < 30000, "%u", accepted);
}
