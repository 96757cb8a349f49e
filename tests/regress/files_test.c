/* Replay files, vectors and waveforms. */
#include "support/support.h"

#include "csim/trace/trace.h"
#include "regress/replay.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SAVED_BODY                                                                                 \
    "seed 7\npower-up 99\n# rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1\n"            \
    "MAKE 0x70c idle 1 stall 2 stop 3 reset 4 noise 5  # MAKE e2e4 (0x70c)\nOP31 0x0\n"
#define SAVED "chiptest-replay 1\n" SAVED_BODY "end 5f58d475\n"

Test(replay, the_format_stays_as_it_is) {
    ct_replay replay = {7, NULL, calloc(1, sizeof(ct_script))};
    replay.script->power_up_seed = 99;
    ct_script_add(replay.script, (ct_step){0x70c, CHIP_OP_MAKE, 1, 2, 3, 4, 5});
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
    assert_contains(replay_after("sed 's/OP31/LIST/; s/^end.*/end edited/'").out, "Passed");
}

Test(replay, a_damaged_file_is_refused_with_the_cause) {
    static const char *const cases[][2] = {
        {"sed 's/replay 1/replay 2/'", "changed:1: unknown replay version 2"},
        {"sed 1d", "changed:1: not a replay file"},
        {"true", "it is empty"},
        {"sed '$d'", "cut short"},
        {"sed 's/0x70c/0x70d/'", "changed:7: the checksum is wrong"},
        {"sed /OP31/d", "the checksum is wrong"},
        {"sed 's/^MAKE/MAKF/'", "changed:5: unknown command 'MAKF'"},
        {"sed 's/stall 2/stall 16/'", "stall needs a number up to 15"},
        {"sed 's/0x0/-1/'", "needs a number"},
        {"sed 's/idle/wait/'", "unknown timing 'wait'"},
        {"sed 's/seed 7/fault rtl none/'", "no fault 'rtl none'"},
        {"sed 's/seed 7/seed 7 8/'", "unexpected '8'"},
        {"sed 's/seed 7/seed 9223372036854775808/'", "changed:2: seed needs a number"},
        {"sed '$p'", "after the 'end' line"},
        {"awk '{ print; for (i = 0; i < 40000; i++) print \"INFO 0\" }'",
         "more than 32768 commands"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(replay_after(cases[i][0]), 2, cases[i][1]);
    assert_refused(run_shell("chiptest regress --replay missing"), 2, "missing");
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

Test(vectors, the_rtl_gives_the_outputs_that_they_hold) {
    run_json("chiptest regress --seed 5 --cycles 70000 --vectors v --threads 2 --json");
    const char *text = file_content(scratch_path("v"), NULL);
    const char *start = "// chiptest-vectors 1 cycles 70000 seed 5\n"
                        "1 0 00 0000000000000000 0 0  1 0 0 0 0000000000000000 0000000000000000\n";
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

static void trace(const char *name, bool finish) {
    ct_chip *chip;
    ct_chip_outputs outputs;
    ASSERT_OK(ct_chip_open_traced(&(ct_trace_options){scratch_path(name), 3, 5, 0}, &chip, &error));
    for (int cycle = 1; cycle < 10; cycle++)
        ASSERT_OK(ct_chip_clock(chip, &(ct_chip_inputs){.rst = cycle == 1}, &outputs, &error));
    if (finish)
        ASSERT_OK(ct_trace_finish(chip, &error));
    ct_chip_close(chip);
}

Test(trace, a_waveform_holds_its_window_of_cycles) {
    trace("window.vcd", true);
    cr_assert_str_eq(run_shell("grep '^#[0-9]' window.vcd | xargs").out,
                     "#25 #30 #35 #40 #45 #50\n");
    size_t size;
    trace("window.fst", true);
    cr_assert_eq(file_content(scratch_path("window.fst"), &size)[0], 0, "the header block's type");
    cr_assert_gt(size, 1000);
}

Test(trace, an_unfinished_or_misnamed_waveform_leaves_no_file) {
    trace("dropped.vcd", false);
    trace("dropped.fst", false);
    cr_assert(access(scratch_path("dropped.vcd"), F_OK) &&
              access(scratch_path("dropped.fst"), F_OK));
    ct_chip *chip;
    ASSERT_FAILS(ct_chip_open_traced(&(ct_trace_options){.path = "a.txt"}, &chip, &error),
                 CT_BAD_INPUT, ".fst or .vcd");
}
