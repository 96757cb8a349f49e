#include "perft/backends.h"
#include "perft/suite/read.h"

#include <stdlib.h>
#include <string.h>

#define START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
#define THREE_MOVES "k7/8/8/4r3/1b6/5n2/8/4K2R w K -"

static ct_suite_result check(const char *path, uint64_t max_nodes, const char *backend) {
    ct_suite_result result;
    ASSERT_OK(ct_perft_suite(&(ct_suite){.path = path, .max_nodes = max_nodes},
                             &(ct_perft_options){.backend.name = backend}, &result, &error));
    return result;
}

static void the_built_in_suite_passes(const char *backend) {
    const ct_suite_result result = check(NULL, strcmp(backend, "sw") ? 10000 : 0, backend);
    cr_assert_eq(result.failed, 0);
    cr_assert_geq(result.passed, 70);
}
ON_EVERY_BACKEND(suite, the_built_in_suite_passes)

Test(suite, stockfish_confirms_every_built_in_count) {
    ct_suite_cases list;
    ASSERT_OK(ct_suite_read(&(ct_suite){0}, &list, &error));
    const char *script = "setoption name UCI_Chess960 value true\n", *expected = "";
    for (size_t i = 0; i < list.count; i++) {
        char fen[CT_FEN_SIZE];
        script = formatted("%sposition fen %s\ngo perft %u\n", script,
                           ct_fen_write(&list.cases[i].position, fen), list.cases[i].depth);
        expected =
            formatted("%sNodes searched: %ju\n", expected, (uintmax_t)list.cases[i].expected);
    }
    free(list.cases);
    const run_result stockfish = run_shell("PATH=$PATH:/usr/games stockfish <'%s' | grep Nodes",
                                           scratch_file("script", script));
    cr_assert_str_eq(stockfish.out, expected);
}

Test(suite, every_layout_gives_the_same_counts) {
    static const char *const layouts[] = {
        START " 0 1 ;D1 20 ;D2 400\n",
        START "; D1 20; D2 400 \n",
        START " D1 20; d2 400; id \"a; b\"; c0 \"D3 1\";",
        "\xef\xbb\xbf# title\r\n\r\n" START "\t;D1\t20\t;D2 400 # why\r\n\x1a",
        "// two lines\r" START " ;D2 400\r" START " ;D1 20\r",
        START " 0 1,20,400\n",
        START "; 20; 400\n",
        START "; 20; 400; # why\n",
        START " 0 1\t20\t400\n",
        START "\t20\t400\t# why\n",
        START "\t0\t1\t;D1\t20\t;D2\t400\n",
        START " 0 1; perft 1 20; perft 2 400\n",
        "id first\nepd " START "\nperft 1 20 # why\n\nperft\t2\t400\n",
    };
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        const ct_suite_result result = check(scratch_file("suite", layouts[i]), 0, "sw");
        cr_assert(result.passed == 2 && !result.failed && result.nodes == 420, "%s", layouts[i]);
    }
}

Test(suite, tables_and_json_give_the_same_counts) {
    static const char *const layouts[] = {
        START ",20,,8902,,",
        START "; 20; ; 8.902",
        START "\t20\t\t8902",
        START " ;D1 20 ;D3 8,902",
        START ",2.0e+01,,8.902E+03",
        START ",1,20\n" START ",3,\"8,902\"\n",
        "\"" START "\";1;20;first\n\"" START "\";3;8 902;second\n",
        "My suite,,\n,,\nFEN,Depth,Nodes\n" START ",1,20\n,,\n" START ",3.0,8902.0\n",
        "a;" START ";1;20\n;" START ";3;8902\n",
        "#1," START ",1,20\n#2," START ",3,8902\n",
        "\"two\nlines, \"\"a\"\"\"," START ",20,,8902\n",
        "nodes;ms;depth;position\n20;7;1;" START "\n8902;9;3;" START "\n",
        ";fen;depth;nodes\n0;" START ";1;20\n1;" START ";3;8902\n",
        "id\tfen\tD1\tD2\tD3\n7\t" START "\t20\t\t8902\n",
        "\tfen\tdepth 3\tperft(1)\n0\t" START "\t8902\t20\n",
        "fen,name,1,2,3\n" START ",mate #2,20,,8902\n",
        "start," START ",D1 20,D3 8902\n",
        "[{\"fen\": \"" START "\", \"depth\": 1, \"nodes\": 20, \"ms\": 3},\n"
        " {\"nodes\": \"8902\", \"depth\": 3, \"name\": \"x\", \"FEN\": \"" START "\"}]\n",
        "\xef\xbb\xbf [\r\n{\"fen\": \"" START "\",\r\n\"nodes\": [20, null, 8902]}\r\n]",
        "{\"fen\": \"" START "\", \"D1\": 20}\n{\"fen\": \"" START "\", \"D3\": 8902}\n",
    };
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        const ct_suite_result result = check(scratch_file("suite", layouts[i]), 0, "sw");
        cr_assert(result.passed == 2 && !result.failed && result.nodes == 8922, "%s", layouts[i]);
    }
}

Test(suite, two_numbers_without_a_header_are_told_apart_or_refused) {
    cr_assert_eq(check(scratch_file("s", THREE_MOVES ",3,99\n"), 0, "sw").passed, 2);
    cr_assert_eq(check(scratch_file("s", START ",20,\n"), 0, "sw").passed, 1);
    cr_assert_eq(check(scratch_file("s", START "\t20\t\n"), 0, "sw").passed, 1);
    cr_assert_eq(check(scratch_file("s", START ",21,400\n"), 0, "sw").failed, 1);
    cr_assert_eq(check(scratch_file("s", START ",2,401\n"), 0, "sw").failed, 1);
    cr_assert_eq(check(scratch_file("s", THREE_MOVES ",3,1201\n" START ",1,20\n"), 0, "sw").nodes,
                 1221);
    assert_refused(run_shell("echo '" THREE_MOVES ",3,1201' | chiptest perft --suite -"), 2,
                   "add a header");
}

Test(suite, a_json_array_may_be_one_long_line) {
    const json_t *result =
        run_json("{ printf '\\n ['; yes '{\"fen\": \"" START "\", \"D1\": 20},' | head -n 1000 | "
                 "tr -d '\\n' | sed 's/,$/]/'; } | chiptest perft --suite - --json");
    cr_assert_eq(integer_field(result, "passed"), 1000);
}

Test(suite, the_shared_tables_pass) {
    cr_assert_eq(check(public_data("faults/suites/commas.csv"), 0, "sw").passed, 4);
    cr_assert_eq(check(public_data("faults/suites/array.json"), 0, "sw").passed, 2);
}

Test(suite, a_suite_with_no_count_in_reach_is_exit_2) {
    assert_refused(run_shell("echo '" START " ;D1 20' | chiptest perft --suite - --max-nodes 19"),
                   2, "nothing to check");
}

Test(suite, a_bad_line_is_refused_with_its_place_and_cause) {
    static const char *const cases[][2] = {
        {"", "holds no counts"},
        {"# only\n\n", "holds no counts"},
        {START " ;D1 20\n" START "\n", "s:2: no counts"},
        {START " bm e4;\n", "s:1: no counts"},
        {START " ;D1 20 ;D2\n", "s:1: the count is missing"},
        {START " ;D1 20 ;D2 4oo\n", "'4oo'"},
        {START " ;D1 20 ;D2 -400\n", "'-400'"},
        {START " ;D1 20 ;D3 89,02\n", "'89,02'"},
        {START " ;D1 20 D2 400\n", "unexpected 'D2 400'"},
        {START " ;D1 20 ;E2 400\n", "'E2' is no count"},
        {START " ;D1 20 ;Dx 400\n", "'Dx' is no count"},
        {START " ;D1 20 ;2 400\n", "is no count"},
        {START " 20 400 8902\n", "'8902' is no count"},
        {START " ;D1 20 ;400\n", "'400' is no count"},
        {START ",20,n/a,8902\n", "'n/a'"},
        {START ",6,1.19E+08\n", "may be rounded"},
        {START ",1,20\n" START ",2,400\n" START ",3,8,902\n", "s:3: it is not clear"},
        {START ",2,\n" START ",3,\n", "s:1: it is not clear"},
        {START ",1,20\n" START ",2,\n" START ",3,\n", "s:2: it is not clear"},
        {START "\t2\t\n" START "\t3\t\n", "s:1: it is not clear"},
        {START " 0 1\t3\t\r\n", "s:1: it is not clear"},
        {"1," START ",20\n2," START ",400\n", "s:1: it is not clear"},
        {START ",400,2\n" START ",8902,3\n", "s:1: it is not clear"},
        {"startpos,1,20\n" START ",2,400\n", "s:1: there is no FEN"},
        {"startpos ;D1 20\n" START " ;D2 400\n", "s:1: there is no FEN"},
        {START ",1,20\nstray words\n", "s:2: there is no FEN"},
        {"\"a," START ",1,20\nb," START ",2,400\n", "s:1: a quote is never closed"},
        {"fen,depth,nodes\n" START ",3,8,902\n", "s:2: the header has no column for '902'"},
        {"fen,depth,nodes\n" START ",3\n", "s:2: the count is missing"},
        {"fen,depth,Knoten\n" START ",1,20\n", "s:2: no count is given"},
        {"fen,depth,nodes,expected\n" START ",1,20,20\n", "two columns"},
        {"[]", "holds no counts"},
        {"[\n{\"fen\": \"" START "\", \"D1\": 20},\n", "cut short"},
        {"[\n{\"fen\": \"" START "\",\n\"D1\" 20}]", "s:3: bad JSON"},
        {"[\n{\"fen\": \"" START "\", \"nodes\": 20}]", "s:2: no depth"},
        {"[{\"fen\": \"" START "\", \"D1\": 20.5}]", "'20.5'"},
        {"[{\"fen\": \"" START "\", \"D1\": 20}] [", "unexpected '['"},
        {START " ;D32 1\n", "0 to 31"},
        {START " ;D1 99999999999999999999\n", "whole number"},
        {"8/8/8/8/8/8/8/8 w - - ;D1 0\n", "king"},
        {"perft 1 20\n", "s:1: no 'epd' line"},
        {"epd " START "\n\nepd " START "\nperft 1 20\n", "s:1: no counts"},
        {"epd " START "\nperft 1 20\nepd " START "\n", "s:3: no counts"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ct_suite_cases list;
        const ct_suite suite = {.path = scratch_file("s", cases[i][0])};
        ASSERT_FAILS(ct_suite_read(&suite, &list, &error), CT_BAD_INPUT, cases[i][1]);
        free(list.cases);
    }
    assert_refused(run_shell("chiptest perft --suite absent.epd"), 2, "absent.epd");
}

Test(suite, a_wrong_count_is_exit_1_and_a_large_one_is_skipped) {
    scratch_file("s", START " ;D1 20\n" START " 7 30 ;D2 401 ;D3 8902 ;D4 197281\n");
    const run_result result =
        run_shell("chiptest perft --suite - --max-nodes 8902 --threads 2 --json <s");
    cr_assert_eq(result.status, 1);
    assert_contains(result.out, "\"passed\": 2, \"failed\": 1, \"skipped\": 1");
    assert_contains(run_shell("chiptest perft --suite=s").out,
                    "Line 2, depth 2: expected 401, counted 400: " START " 7 30\n");
}

Test(suite, the_public_suites_pass) {
    static const struct {
        const char *name;
        uint64_t counts;
    } suites[] = {{"standard.epd", 759},
                  {"chess960.epd", 5760},
                  {"special.epd", 814},
                  {"checks.epd", 5000},
                  {"blocks.perft", 18}};
    for (size_t i = 0; i < COUNT_OF(suites); i++) {
        const ct_suite_result result =
            check(public_data(formatted("perft/%s", suites[i].name)), 30000, "sw");
        cr_assert(result.passed > 0 && !result.failed, "%s", suites[i].name);
        cr_assert_eq(result.passed + result.skipped, suites[i].counts);
    }
}
