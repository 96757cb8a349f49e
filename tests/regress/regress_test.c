#include "support/support.h"

#include "regress/testbench.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static ct_regress_result regress(ct_regress_options options) {
    ct_regress_result result;
    options.out = scratch_path("out");
    ASSERT_OK(ct_regress(&options, &result, &error));
    return result;
}

Test(regress, the_rtl_the_model_and_the_reference_agree) {
    const ct_regress_result result = regress((ct_regress_options){1, 1000000, .threads = 2});
    cr_assert_not(result.failed, "%s", result.report);
    cr_assert_eq(result.cycles, 1000000);
    cr_assert_gt(result.bins_hit, result.bins * 9 / 10);
}

/* The sign-off holds the RTL of such builds to the model. */
Test(regress, the_reference_follows_a_chip_with_other_parameters) {
    static const ct_chip_config configs[] = {
        {.no_eval = true}, {.no_search = true}, {.no_eval = true, .no_search = true}, {.cores = 3}};
    ct_script *script = malloc(sizeof *script);
    for (size_t i = 0; i < COUNT_OF(configs); i++)
        for (uint64_t seed = 0; seed < 12; seed++) {
            ct_outcome outcome;
            ASSERT_OK(ct_play_episode(&(ct_testbench){.rtl.config = configs[i]}, CT_SIDE_MODEL,
                                      seed, CT_EPISODE_CYCLES, script, NULL, &outcome, &error));
            cr_assert_eq(outcome.finding, CT_PASSED, "%zu: %s", i, outcome.report.message);
        }
    free(script);
}

Test(regress, the_threads_do_not_change_a_passing_run) {
    ct_regress_options options = {2, 150000, .coverage = scratch_path("one.bins")};
    const ct_regress_result one = regress(options);
    options.threads = 3;
    options.coverage = scratch_path("three.bins");
    cr_assert_eq(regress(options).bins_hit, one.bins_hit);
    cr_assert_lt(one.bins_hit, one.bins);
    const char *bins = file_content(scratch_path("one.bins"), NULL);
    cr_assert_str_eq(bins, file_content(options.coverage, NULL));
    assert_contains(bins, "\naggressor x victim x direction\tpawn, pawn, NE\t");
}

Test(regress, the_threads_do_not_change_a_failing_run) {
    for (uint64_t seed = 0; seed < ct_fault_count(CT_SIDE_MODEL); seed++) {
        ct_regress_options options = {seed, 2000000, .inject = CT_SIDE_MODEL, .no_shrink = true};
        const ct_regress_result one = regress(options);
        options.threads = 3;
        const ct_regress_result three = regress(options);
        cr_assert(one.failed && three.failed);
        cr_assert_eq(one.cycles, three.cycles);
        cr_assert_eq(one.bins_hit, three.bins_hit);
        cr_assert_str_eq(one.report, three.report);
    }
}

static void assert_faults_are_run_down(ct_side side) {
    cr_assert_geq(ct_fault_count(side), 5);
    for (uint64_t seed = 0; seed < ct_fault_count(side); seed++) {
        const ct_regress_result found =
            regress((ct_regress_options){seed, 5000000, .inject = side});
        cr_assert(found.failed, "%s was missed", found.planted);
        cr_assert_eq(found.blamed, side, "%s: %s", found.planted, found.report);
        cr_assert(found.men <= 8 && found.commands <= 10, "%s: %s", found.planted, found.report);
        cr_assert_eq(access(found.waveform, R_OK), 0);

        ct_regress_result again;
        ASSERT_OK(ct_regress_replay(found.replay, &(ct_regress_options){0}, &again, &error));
        cr_assert(again.failed);
        cr_assert_eq(again.blamed, side);
        cr_assert_str_eq(again.report, found.report);
    }
}

Test(regress, each_fault_in_the_rtl_is_blamed_shrunk_and_replayed) {
    assert_faults_are_run_down(CT_SIDE_RTL);
}

Test(regress, each_fault_in_the_model_is_blamed_shrunk_and_replayed) {
    assert_faults_are_run_down(CT_SIDE_MODEL);
}

Test(regress, a_deep_perft_that_is_short_on_both_sides_is_caught_by_the_software) {
    const ct_regress_result found =
        regress((ct_regress_options){0, 5000000, .inject = CT_SIDE_BOTH});
    cr_assert_str_eq(found.planted, "deep-perft-counts-short");
    cr_assert_eq(found.blamed, CT_SIDE_BOTH, "%s", found.report);
    assert_contains(found.report, "The model and the RTL agree, but are wrong");
}

Test(regress, pins_only_passes_a_sound_chip_and_waits_for_a_fault_to_reach_the_pins) {
    cr_assert_not(regress((ct_regress_options){1, 100000, .pins_only = true}).failed);
    ct_regress_options options = {0, 5000000, .inject = CT_SIDE_RTL, .no_shrink = true};
    const ct_regress_result inside = regress(options);
    options.pins_only = true;
    const ct_regress_result outside = regress(options);
    cr_assert_gt(outside.cycles, inside.cycles);
    cr_assert_null(strstr(inside.report, "_o\n"), "%s", inside.report);
    assert_contains(outside.report, "_o\n");

    const run_result run = run_shell("chiptest regress --seed 0 --inject rtl --pins-only");
    assert_contains(run.out, "Blamed: the RTL");
    assert_contains(run.out, ".replay --pins-only\n");
}

Test(regress, a_link_is_checked_command_by_command) {
    ct_regress_options options = {3, 100000, .backend.name = "rtl"};
    const ct_regress_result sound = regress(options);
    cr_assert_not(sound.failed, "%s", sound.report);

    options.cycles = 5000000;
    options.inject = CT_SIDE_MODEL;
    const ct_regress_result faulty = regress(options);
    cr_assert_eq(faulty.blamed, CT_SIDE_MODEL);
    assert_contains(faulty.report, "mismatch in response");
}

Test(regress, options_that_make_no_sense_are_refused) {
    assert_refused(run_shell("chiptest regress --json --backend sw"), 2, "lockstep, rtl or serial");
    assert_refused(run_shell("chiptest regress --json --inject rlt"), 2, "did you mean 'rtl'");
    assert_refused(run_shell("chiptest regress --json --cycles 0"), 2, "--cycles");
    assert_refused(run_shell("chiptest regress --json --replay a --seed 1"), 2, "does not go with");
    assert_refused(run_shell("chiptest regress --json --out caf\351"), 2, "not UTF-8");
    assert_refused(run_shell("touch f; chiptest regress --json --out f"), 2, "f/regress-");
    assert_refused(run_shell("chiptest regress --json --backend rtl --vectors v"), 2, "lock-step");
}

Test(regress, the_command_prints_its_seed_and_writes_junit) {
    const run_result passed = run_shell("chiptest regress --cycles 2000 --junit junit.xml");
    cr_assert_eq(passed.status, 0);
    assert_contains(passed.out, "Seed ");
    assert_contains(passed.out, "Verilator");
    assert_contains(file_content(scratch_path("junit.xml"), NULL), "failures=\"0\"");

    const json_t *json = run_json("chiptest regress --seed 9 --cycles 2000 --json");
    cr_assert_eq(integer_field(json, "seed"), 9);
    cr_assert_eq(integer_field(json, "cycles"), 2000);
    cr_assert_eq(integer_field(json, "mismatches"), 0);
    cr_assert_gt(json_number_value(json_object_get(json, "coverage")), 0);
}

Test(regress, a_failure_comes_with_a_command_line_that_repeats_it) {
    const run_result failed = run_shell(
        "chiptest regress --seed 3 --inject rtl --out \"it's <new>/x\" --junit junit.xml");
    cr_assert_eq(failed.status, 1);
    const char *junit = file_content(scratch_path("junit.xml"), NULL);
    assert_contains(junit, "message=\"blamed: rtl\"");
    assert_contains(junit, "it's &#60;new&#62;");

    const char *label = "Run it again: ", *line = strstr(failed.out, label);
    cr_assert_not_null(line);
    const run_result again = run_shell("%s", line + strlen(label));
    cr_assert_eq(again.status, 1, "%s", again.err);
    assert_contains(again.out, "Blamed: the RTL");
}

Test(regress, a_planted_fault_shows_however_few_cycles_are_asked_for) {
    const run_result run = run_shell("chiptest regress --seed 3 --inject rtl --cycles 1");
    cr_assert_eq(run.status, 1, "%s", run.out);
    assert_contains(run.out, "Blamed: the RTL");
}

Test(regress, a_planted_fault_that_does_not_show_is_no_pass) {
    assert_refused(
        run_shell("chiptest regress --json --seed 2 --inject rtl --cycles 9 --vectors v"), 2,
        "did not show in 9 cycles");
}

Test(regress, a_failure_that_cannot_be_saved_is_still_reported) {
    const char *notes = scratch_file("regress-3-rtl.replay", "my notes\n");
    const run_result run = run_shell("chiptest regress --seed 3 --inject rtl");
    cr_assert_eq(run.status, 1, "%s", run.err);
    assert_contains(run.out, "Not saved: regress-3-rtl.replay exists");
    assert_contains(run.out, "Blamed: the RTL");
    cr_assert_str_eq(file_content(notes, NULL), "my notes\n");
}

Test(regress, outputs_replace_only_their_like_and_get_their_folders) {
    static const char *const cases[][2] = {{"--vectors notes", "not a vectors file"},
                                           {"--coverage notes", "not a coverage file"},
                                           {"--vectors new.pgn", "names another format"},
                                           {"--junit new.json", "names another format"},
                                           {"--junit a/v", "is a vectors file"},
                                           {"--vectors b/c", "is a coverage file"},
                                           {"--out .", "not a replay file"}};
    const char *run = "chiptest regress --json --seed 1 --cycles 99";
    const char *notes = scratch_file("notes", "mine\n");
    scratch_file("regress-1.replay", "mine\n");
    for (int round = 0; round < 2; round++)
        run_json("%s --vectors a/v --coverage b/c --junit c/j.xml", run);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(run_shell("%s %s", run, cases[i][0]), 2, cases[i][1]);
    cr_assert_str_eq(file_content(notes, NULL), "mine\n");
    run_json("%s --vectors notes --force", run);
    assert_contains(file_content(notes, NULL), "chiptest-vectors");
}

/* A replay is played to the board twice, so a weight, a move, a key or a hint that stayed would
 * show. */
Test(regress, a_board_is_put_back_after_each_script) {
    scratch_file("moved", "chiptest-replay 1\nMAKE 0x70c\nEVALUATE 0\nSET_WEIGHT 0x1c00900090\n"
                          "REMEMBER 0x100000000\nREMEMBER 0\nLIMIT 999\nSEARCH 0x100030200010000\n"
                          "end edited\n");
    const run_result run =
        run_shell("mkfifo name; chiptest board --eval >name & read -r device <name; "
                  "chiptest regress --replay moved --backend \"serial:$device\"; kill $!");
    assert_contains(run.out, "Passed");
}
