/* Replay, vectors and coverage files. */
#include "support/support.h"

#include "regress/replay.h"

#include <stdlib.h>
#include <string.h>

#define SAVED_BODY                                                                                 \
    "seed 7\npower-up 99\n# rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1\n"            \
    "MAKE 0x70c idle 1 stall 2 stop 3 reset 4 noise 5 hold 6  # MAKE e2e4 (0x70c)\nOP31 0x0\n"
#define SAVED "chiptest-replay 2\n" SAVED_BODY "end 4a51ad5d\n"

Test(replay, the_format_stays_as_it_is) {
    ct_replay replay = {7, NULL, calloc(1, sizeof(ct_script))};
    replay.script->power_up_seed = 99;
    ct_script_add(replay.script, (ct_step){0x70c, CHIP_OP_MAKE, 1, 2, 3, 4, 5, 6});
    ct_script_add(replay.script, (ct_step){.op = 31});
    ASSERT_OK(ct_replay_write(&replay, scratch_path("first"), &error));
    cr_assert_str_eq(file_content(scratch_path("first"), NULL), SAVED);

    memset(replay.script, 0xff, sizeof(ct_script));
    ASSERT_OK(ct_replay_read(&replay, scratch_path("first"), &error));
    ASSERT_OK(ct_replay_write(&replay, scratch_path("second"), &error));
    cr_assert_str_eq(file_content(scratch_path("second"), NULL), SAVED);
    free(replay.script);
}

static run_result replay_after(const char *filter) {
    scratch_file("saved", SAVED);
    return run_shell("<saved %s >changed; chiptest regress --replay changed", filter);
}

Test(replay, a_failure_that_is_mended_passes_however_the_file_was_saved) {
    assert_contains(replay_after("cat").out, "Passed");
    assert_contains(replay_after("sed 's/ /  /g; s/$/\\r/'").out, "Passed");
    assert_contains(replay_after("sed 's/OP31/OP4/; s/^end.*/end edited/'").out, "Passed");
}

Test(replay, a_damaged_file_is_refused_with_the_cause) {
    static const char *const cases[][2] = {
        {"sed 's/replay 2/replay 3/'", "changed needs a newer ChipTest"},
        {"sed 1d", "changed is not a replay file"},
        {"true", "it is empty"},
        {"sed '$d'", "cut short"},
        {"sed 's/0x70c/0x70d/'", "changed:7: the file is damaged: the checksum is wrong"},
        {"sed /OP31/d", "the checksum is wrong"},
        {"sed 's/^MAKE/MAKF/'", "the file is damaged"},
        {"sed 's/seed 7/fault rtl none/'", "the file is damaged"},
        {"sed '$p'", "after the 'end' line"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(replay_after(cases[i][0]), 2, cases[i][1]);
    assert_refused(run_shell("chiptest regress --replay missing"), 2, "missing");
}

Test(replay, a_mistake_in_an_edited_file_is_named) {
    static const char *const cases[][2] = {
        {"sed 's/^MAKE/MAKF/'", "changed:5: unknown command 'MAKF'"},
        {"sed /0x/d", "no command to check"},
        {"sed 's/stall 2/stall 16/'", "stall needs a number up to 15"},
        {"sed 's/0x0/-1/'", "needs a number"},
        {"sed 's/idle/wait/'", "unknown timing 'wait'"},
        {"sed 's/seed 7/fault rtl none/'", "no fault 'rtl none'"},
        {"sed 's/seed 7/seed 7 8/'", "unexpected '8'"},
        {"sed 's/seed 7/seed 9223372036854775808/'", "changed:2: seed needs a number"},
        {"awk '{ print; for (i = 0; i < 40000; i++) print \"INFO 0\" }'",
         "more than 32768 commands"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(replay_after(formatted("%s | sed 's/^end.*/end edited/'", cases[i][0])), 2,
                       cases[i][1]);
}

Test(replay, the_verdict_does_not_replace_the_replay_file) {
    const char *path = scratch_file("saved", SAVED);
    assert_refused(run_shell("chiptest regress --replay saved --junit ./saved"), 2,
                   "would replace");
    cr_assert_str_eq(file_content(path, NULL), SAVED);
}

Test(replay, even_the_deepest_perft_ends) {
    scratch_file("deep", "chiptest-replay 1\nPERFT 31\nLIST 0\nend edited\n");
    cr_assert_eq(integer_field(run_json("chiptest regress --replay deep --json"), "mismatches"), 0);
}

Test(replay, a_link_refuses_a_search_that_nothing_would_end) {
    scratch_file("deep", "chiptest-replay 1\nLIMIT 99\nSEARCH 0x1f7fff8001\nend edited\n");
    run_json("chiptest regress --replay deep --backend rtl --json");
    run_json("sed -i /LIMIT/d deep; chiptest regress --replay deep --json");
    assert_refused(run_shell("chiptest regress --replay deep --backend rtl"), 2, "without LIMIT");
}

Test(vectors, the_rtl_gives_the_outputs_that_they_hold) {
    run_json("chiptest regress --seed 5 --cycles 70000 --vectors v --threads 2 --json");
    const char *text = file_content(scratch_path("v"), NULL);
    const char *start = "// chiptest-vectors 1 cycles 70000 seed 5 checksum ";
    cr_assert_eq(strncmp(text, start, strlen(start)), 0);

    ct_chip *rtl;
    unsigned cycles = 0, responses = 0;
    ASSERT_OK(ct_chip_open_rtl(77, &rtl, &error));
    for (char *rest = strchr(text, '\n'); rest[1]; cycles++) {
        uint64_t f[12];
        for (size_t i = 0; i < COUNT_OF(f); i++)
            f[i] = strtoull(rest, &rest, 16);
        const ct_chip_inputs in = {f[0], f[1], f[4], f[5], (uint8_t)f[2], f[3]};
        ct_chip_outputs out;
        ct_chip_clock(rtl, &in, &out, NULL);
        const uint64_t got[] = {out.cmd_ready, out.rsp_valid, out.rsp_code,
                                out.rsp_last,  out.rsp_data,  out.nodes};
        if (memcmp(got, f + 6, sizeof got) != 0)
            cr_assert_fail("cycle %u differs", cycles + 1);
        responses += out.rsp_valid;
    }
    ct_chip_close(rtl);
    cr_assert_eq(cycles, 70000);
    cr_assert_gt(responses, 10000);
}

Test(replay, those_of_the_first_release_still_fail_as_they_did) {
    static const char *const cases[][2] = {{"rtl", "Blamed: the RTL"},
                                           {"model", "Blamed: the model"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const run_result run = run_shell("chiptest regress --replay '%s/%s.replay'",
                                         source_path("tests/regress/released"), cases[i][0]);
        cr_assert_eq(run.status, 1, "%s", run.err);
        assert_contains(run.out, cases[i][1]);
    }
}

/* The report's reader, on the file `bins` after a filter. */
static run_result report_after(const char *filter) {
    return run_shell(
        "<bins %s >changed; PYTHONPATH='%s' python3 -B -m coverage_report --out r.html changed",
        filter, source_path("tests/signoff"));
}

static void assert_damage_shows(void) {
    assert_contains(report_after("sed 's/$/\\r/'").out, "Functional coverage");
    static const char *const filters[] = {"grep -v '\t0$'", "head -n 9", "sed '5s/\t/ /'"};
    for (size_t i = 0; i < COUNT_OF(filters); i++)
        assert_refused(report_after(filters[i]), 1, "is damaged");
}

Test(coverage, a_damaged_file_is_called_damaged) {
    run_json("chiptest regress --seed 1 --cycles 2000 --coverage bins --json");
    assert_damage_shows();
    assert_refused(report_after("sed 's/\t0$/\t1/'"), 1, "its checksum is wrong");
}

Test(coverage, a_file_of_the_first_release_opens) {
    run_shell("gzip -dc '%s' >bins", source_path("tests/regress/released/bins.gz"));
    assert_contains(report_after("cat").out, "% of 2328");
    assert_damage_shows();
}
