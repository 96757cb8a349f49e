#include "regress/failure.h"

#include "base/error.h"
#include "base/output.h"
#include "chess/bitboard.h"
#include "csim/harness/describe.h"
#include "regress/shrink.h"
#include "regress/waveform.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    EPISODES_SEARCHED = 64, /* for a wrong answer, when a mismatch shows none */
    STEPS_SHOWN = 20
};

/* ---- Blame ---- */

/* Asks everything about the board, so that a difference inside comes out at the pins. */
static void add_questions(ct_script *script) {
    static const ct_step questions[] = {{.op = CHIP_OP_STATUS},   {.op = CHIP_OP_COUNT},
                                        {.op = CHIP_OP_LIST},     {.op = CHIP_OP_READ},
                                        {2, .op = CHIP_OP_PERFT}, {.op = CHIP_OP_EVALUATE},
                                        {.op = CHIP_OP_KEY},      {.op = CHIP_OP_ESTIMATE}};
    for (size_t i = 0; i < sizeof questions / sizeof *questions; i++)
        ct_script_add(script, questions[i]);
}

/* Finds a script on which one side, run alone, goes wrong in the reference's eyes. A mismatch may
 * be on a board where the reference has no opinion, or may not have reached the pins yet. */
static ct_status find_wrong_answer(ct_testbench *bench, uint64_t seed, uint64_t episode,
                                   ct_script *script, ct_script *scratch, ct_side *culprit,
                                   ct_error *error) {
    ct_outcome outcome;
    for (unsigned attempt = 0; attempt <= (bench->device ? 1 : EPISODES_SEARCHED); attempt++)
        for (ct_side side = CT_SIDE_MODEL; side <= CT_SIDE_RTL; side++) {
            if (attempt) {
                CT_TRY(ct_play_episode(bench, side, ct_episode_seed(seed, episode + attempt - 1),
                                       CT_EPISODE_CYCLES, scratch, NULL, &outcome, error));
            } else {
                ct_script_copy(scratch, script);
                add_questions(scratch);
                CT_TRY(ct_testbench_try(bench, side, scratch, &outcome, error));
            }
            if (!outcome.finding)
                continue;
            CT_TRY(ct_testbench_try(bench, CT_SIDE_BOTH, scratch, &outcome, error));
            if (outcome.finding != CT_SIDES_DIFFER)
                continue;
            ct_script_copy(script, scratch);
            *culprit = side;
            return CT_OK;
        }
    return CT_OK;
}

/* ---- The report ---- */

static void describe_script(FILE *out, const ct_script *script) {
    const size_t first = script->count > STEPS_SHOWN ? script->count - STEPS_SHOWN : 0;
    if (first)
        fprintf(out, "  ... %zu more, then\n", first);
    for (size_t i = first; i < script->count; i++) {
        fputs("  ", out);
        ct_write_step(out, &script->steps[i]);
    }
}

static void describe_board(const ct_script *script, ct_regress_result *result) {
    ct_word_board board;
    ct_word_board_of_script(&board, script);
    result->men = (unsigned)ct_count_squares(ct_words_occupied(board.words));
    result->commands = (unsigned)script->count;
    FILE *out = fmemopen(result->fen, sizeof result->fen - 1, "w");
    if (out) {
        ct_describe_board(out, board.words);
        fclose(out);
    }
}

/* `outcomes` is indexed by the sides that played. */
static void write_report(const ct_script *script, const ct_outcome *outcomes,
                         ct_regress_result *result) {
    FILE *out = fmemopen(result->report, sizeof result->report - 1, "w");
    if (!out)
        return;
    const ct_outcome *together = &outcomes[CT_SIDE_BOTH];
    const bool differ = together->finding == CT_SIDES_DIFFER;
    fprintf(out, "%s%s\n",
            differ ? "" : "The model and the RTL agree, but are wrong: ", together->report.message);
    for (ct_side side = CT_SIDE_MODEL; differ && side <= CT_SIDE_RTL; side++)
        if (outcomes[side].finding)
            fprintf(out, "\nThe %s is wrong: %s\n", side == CT_SIDE_RTL ? "RTL" : "model",
                    outcomes[side].report.message);
    if (result->commands) {
        fprintf(out, "\n%u men and %u commands: %s\n", result->men, result->commands, result->fen);
        describe_script(out, script);
    }
    fclose(out);
}

/* Runs the script on both sides, and if it fails, on each. `cycle` is that of the failure, or of
 * the end. */
static ct_status run_each_side(ct_testbench *bench, const ct_script *script,
                               ct_regress_result *result, uint64_t *cycle, ct_error *error) {
    ct_outcome outcomes[CT_SIDE_BOTH + 1];
    CT_TRY(ct_testbench_try(bench, CT_SIDE_BOTH, script, &outcomes[CT_SIDE_BOTH], error));
    *cycle = outcomes[CT_SIDE_BOTH].cycles;
    result->failed = outcomes[CT_SIDE_BOTH].finding != CT_PASSED;
    for (ct_side side = CT_SIDE_MODEL; result->failed && side <= CT_SIDE_RTL; side++) {
        CT_TRY(ct_testbench_try(bench, side, script, &outcomes[side], error));
        if (outcomes[side].finding)
            result->blamed |= side;
    }
    describe_board(script, result);
    if (result->failed)
        write_report(script, outcomes, result);
    return CT_OK;
}

/* ---- The files ---- */

static ct_status name_file(const char *folder, const ct_fault *fault, uint64_t seed,
                           const char *ending, char path[CT_REGRESS_PATH_SIZE], ct_error *error) {
    const int length = snprintf(path, CT_REGRESS_PATH_SIZE, "%s%sregress-%" PRIu64 "%s%s.%s",
                                folder ? folder : "", folder ? "/" : "", seed, fault ? "-" : "",
                                fault ? ct_side_name(ct_fault_side(fault)) : "", ending);
    if (length >= CT_REGRESS_PATH_SIZE || (folder && !*folder))
        return CT_FAIL(error, CT_BAD_INPUT, "the output folder's name is empty or too long");
    return CT_OK;
}

ct_status ct_check_writable(const char *path, ct_format format, bool force, ct_error *error) {
    CT_CLEANUP(ct_output_discard) ct_output output = {0};
    return path ? ct_output_open_as(&output, path, format, force, error) : CT_OK;
}

/* A run that names no folder may pass in one that it cannot write to. */
ct_status ct_check_failure_files(const ct_regress_options *options, const ct_fault *fault,
                                 ct_error *error) {
    char path[CT_REGRESS_PATH_SIZE];
    CT_TRY(name_file(options->out, fault, options->seed, "replay", path, error));
    return options->out ? ct_check_writable(path, CT_FORMAT_REPLAY, options->force, error) : CT_OK;
}

static ct_status save_replay(const ct_regress_options *options, const ct_replay *replay,
                             ct_regress_result *result, ct_error *error) {
    char path[CT_REGRESS_PATH_SIZE];
    CT_TRY(name_file(options->out, replay->fault, replay->seed, "replay", path, error));
    CT_TRY(ct_output_check(path, CT_FORMAT_REPLAY, options->force, error));
    CT_TRY(ct_replay_write(replay, path, error));
    memcpy(result->replay, path, sizeof path);
    return CT_OK;
}

static ct_status save_waveform(const ct_regress_options *options, const ct_testbench *bench,
                               const ct_script *script, uint64_t cycle, ct_regress_result *result,
                               ct_error *error) {
    if (!bench->rtl.has_waveform)
        return CT_OK;
    char path[CT_REGRESS_PATH_SIZE], view_path[CT_REGRESS_PATH_SIZE];
    CT_CLEANUP(ct_output_discard) ct_output waveform = {0}, view = {0};
    CT_TRY(name_file(options->out, bench->fault, result->seed, "fst", path, error));
    CT_TRY(name_file(options->out, bench->fault, result->seed, "gtkw", view_path, error));
    CT_TRY(ct_output_open_as(&waveform, path, CT_FORMAT_WAVEFORM, options->force, error));
    CT_TRY(ct_output_open_as(&view, view_path, CT_FORMAT_WAVEFORM, options->force, error));
    CT_TRY(ct_write_waveform(bench, script, cycle, waveform.file, view.file, error));
    CT_TRY(ct_output_commit(&waveform, error));
    CT_TRY(ct_output_commit(&view, error));
    memcpy(result->waveform, path, sizeof path);
    memcpy(result->view, view_path, sizeof view_path);
    return CT_OK;
}

/* ---- A new failure, and a saved one ---- */

/* `scripts` is room for two. */
static ct_status investigate(const ct_regress_options *options, ct_testbench *bench,
                             uint64_t episode, ct_script *scripts, ct_regress_result *result,
                             ct_error *error) {
    ct_outcome outcomes[CT_SIDE_BOTH + 1] = {0}, *found = &outcomes[CT_SIDE_BOTH];
    CT_TRY(ct_play_episode(bench, CT_SIDE_BOTH, ct_episode_seed(options->seed, episode),
                           ct_episode_cycles(options->cycles, episode), scripts, NULL, found,
                           error));
    result->cycles = episode * CT_EPISODE_CYCLES + found->cycles;
    if (found->finding)
        write_report(scripts, outcomes, result);
    else
        snprintf(result->report, sizeof result->report,
                 "A mismatch did not come again with the same commands: suspect the board's "
                 "clock, timing or supply.\n");
    if (!found->finding || options->no_shrink)
        return CT_OK;

    ct_symptom symptom = {found->finding, CT_SIDE_NONE};
    uint64_t cycle;
    if (found->finding == CT_SIDES_DIFFER)
        CT_TRY(find_wrong_answer(bench, options->seed, episode, &scripts[0], &scripts[1],
                                 &symptom.culprit, error));
    CT_TRY(ct_shrink(bench, symptom, &scripts[0], &scripts[1], error));
    CT_TRY(run_each_side(bench, scripts, result, &cycle, error));
    /* A file that cannot be written must not hide the failure. */
    ct_error cause;
    const ct_replay replay = {options->seed, bench->fault, scripts};
    if (save_replay(options, &replay, result, &cause) != CT_OK ||
        save_waveform(options, bench, scripts, cycle, result, &cause) != CT_OK) {
        const size_t used = strlen(result->report);
        snprintf(result->report + used, sizeof result->report - used, "\nNot saved: %.1000s\n",
                 cause.message);
    }
    return CT_OK;
}

ct_status ct_investigate(const ct_regress_options *options, ct_testbench *bench, uint64_t episode,
                         ct_regress_result *result, ct_error *error) {
    ct_script *scripts = malloc(2 * sizeof *scripts);
    const ct_status status = scripts ? investigate(options, bench, episode, scripts, result, error)
                                     : CT_OUT_OF_MEMORY(error);
    result->failed = true; /* even if a board does not fail the same way twice */
    free(scripts);
    return status;
}

ct_status ct_run_replay(const ct_replay *replay, const ct_regress_options *options,
                        ct_testbench *bench, ct_regress_result *result, ct_error *error) {
    if (bench->linked && ct_script_needs_pins(replay->script))
        return CT_FAIL(
            error, CT_BAD_INPUT,
            "a replay with a reset, a deep walk or a search without LIMIT needs lockstep");
    *result =
        (ct_regress_result){replay->seed, .planted = replay->fault ? replay->fault->name : NULL};
    CT_TRY(run_each_side(bench, replay->script, result, &result->cycles, error));
    return options->out
               ? save_waveform(options, bench, replay->script, result->cycles, result, error)
               : CT_OK;
}
