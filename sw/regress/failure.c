#include "regress/failure.h"

#include "base/error.h"
#include "base/output.h"
#include "chess/bitboard.h"
#include "csim/harness/describe.h"
#include "regress/campaign.h"
#include "regress/replay.h"
#include "regress/shrink.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    WITNESS_EPISODES = 64, /* searched for a wrong answer, when a mismatch shows none */
    CYCLES_BEFORE = 200,   /* the waveform's window round the failure */
    CYCLES_AFTER = 1100,   /* long enough to show a time-out */
    STEPS_SHOWN = 20
};

/* ---- Blame ---- */

/* Asks everything about the board, so that a difference inside comes out at the pins. */
static void add_questions(ct_script *script) {
    static const ct_step questions[] = {{.op = CHIP_OP_STATUS},   {.op = CHIP_OP_COUNT},
                                        {.op = CHIP_OP_LIST},     {.op = CHIP_OP_READ},
                                        {2, .op = CHIP_OP_PERFT}, {.op = CHIP_OP_EVALUATE}};
    for (size_t i = 0; i < sizeof questions / sizeof *questions; i++)
        ct_script_add(script, questions[i]);
}

/* Finds a script on which one side, run alone, goes wrong in the referee's eyes. A mismatch may be
 * on a board where the referee has no opinion, or may not have reached the pins yet. */
static ct_status find_witness(ct_rig *rig, uint64_t seed, uint64_t episode, ct_script *script,
                              ct_script *scratch, ct_side *culprit, ct_error *error) {
    ct_outcome outcome;
    for (unsigned attempt = 0; attempt <= (rig->device ? 1 : WITNESS_EPISODES); attempt++)
        for (ct_side side = CT_SIDE_MODEL; side <= CT_SIDE_RTL; side++) {
            if (attempt) {
                CT_TRY(ct_play_episode(rig, side, ct_episode_seed(seed, episode + attempt - 1),
                                       CT_EPISODE_CYCLES, scratch, NULL, &outcome, error));
            } else {
                ct_script_copy(scratch, script);
                add_questions(scratch);
                CT_TRY(ct_rig_try(rig, side, scratch, &outcome, error));
            }
            if (!outcome.finding)
                continue;
            CT_TRY(ct_rig_try(rig, CT_SIDE_BOTH, scratch, &outcome, error));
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
    fprintf(out, "%s%s\n", differ ? "" : "The model and the RTL agree, but not with the referee: ",
            together->report.message);
    for (ct_side side = CT_SIDE_MODEL; differ && side <= CT_SIDE_RTL; side++)
        if (outcomes[side].finding)
            fprintf(out, "\nThe referee faults the %s: %s\n", side == CT_SIDE_RTL ? "RTL" : "model",
                    outcomes[side].report.message);
    if (result->commands) {
        fprintf(out, "\n%u men and %u commands: %s\n", result->men, result->commands, result->fen);
        describe_script(out, script);
    }
    fclose(out);
}

/* Runs the script on each side and on both. `cycle` is that of the failure, or of the end. */
static ct_status judge(ct_rig *rig, const ct_script *script, ct_regress_result *result,
                       uint64_t *cycle, ct_error *error) {
    ct_outcome outcomes[CT_SIDE_BOTH + 1];
    for (ct_side sides = CT_SIDE_MODEL; sides <= CT_SIDE_BOTH; sides++) {
        CT_TRY(ct_rig_try(rig, sides, script, &outcomes[sides], error));
        if (outcomes[sides].finding && sides != CT_SIDE_BOTH)
            result->blamed |= sides;
    }
    *cycle = outcomes[CT_SIDE_BOTH].cycles;
    result->failed = outcomes[CT_SIDE_BOTH].finding != CT_PASSED;
    describe_board(script, result);
    if (result->failed)
        write_report(script, outcomes, result);
    return CT_OK;
}

/* ---- The files ---- */

static ct_status name_file(const char *folder, const ct_rig *rig, uint64_t seed, const char *ending,
                           char path[CT_REGRESS_PATH_SIZE], ct_error *error) {
    const int length =
        snprintf(path, CT_REGRESS_PATH_SIZE, "%s%sregress-%" PRIu64 "%s%s.%s", folder ? folder : "",
                 folder ? "/" : "", seed, rig && rig->fault ? "-" : "",
                 rig && rig->fault ? ct_side_name(rig->fault->side) : "", ending);
    if (length >= CT_REGRESS_PATH_SIZE || (folder && !*folder))
        return CT_FAIL(error, CT_BAD_INPUT, "the output folder's name is empty or too long");
    return folder ? ct_make_folders(folder, error) : CT_OK;
}

static ct_status check_writable(const char *path, ct_error *error) {
    ct_output output;
    if (path) {
        CT_TRY(ct_output_open(&output, path, error));
        ct_output_discard(&output);
    }
    return CT_OK;
}

ct_status ct_check_destinations(const ct_regress_options *options, ct_error *error) {
    char path[CT_REGRESS_PATH_SIZE];
    if (options->out) {
        CT_TRY(name_file(options->out, NULL, options->seed, "replay", path, error));
        CT_TRY(check_writable(path, error));
    }
    CT_TRY(check_writable(options->vectors, error));
    return check_writable(options->coverage, error);
}

static ct_status save_waveform(const char *folder, const ct_rig *rig, const ct_script *script,
                               uint64_t cycle, ct_regress_result *result, ct_error *error) {
    if (!ct_rig_can_trace(rig))
        return CT_OK;
    CT_TRY(name_file(folder, rig, result->seed, "fst", result->waveform, error));
    const ct_trace_options window = {result->waveform,
                                     cycle > CYCLES_BEFORE ? cycle - CYCLES_BEFORE : 0,
                                     .last_cycle = cycle + CYCLES_AFTER};
    return ct_rig_trace(rig, script, window, error);
}

/* ---- A new failure, and a saved one ---- */

static ct_status shrink_and_save(const ct_regress_options *options, ct_rig *rig, uint64_t episode,
                                 ct_finding finding, ct_script *scripts, ct_regress_result *result,
                                 ct_error *error) {
    ct_symptom symptom = {finding, CT_SIDE_NONE};
    uint64_t cycle;
    if (finding == CT_SIDES_DIFFER)
        CT_TRY(find_witness(rig, options->seed, episode, &scripts[0], &scripts[1], &symptom.culprit,
                            error));
    CT_TRY(ct_shrink(rig, symptom, scripts, error));
    CT_TRY(judge(rig, scripts, result, &cycle, error));
    result->failed = true; /* even if a board does not fail the same way twice */
    CT_TRY(name_file(options->out, rig, options->seed, "replay", result->replay, error));
    const ct_replay replay = {options->seed, rig->fault, scripts};
    CT_TRY(ct_replay_write(&replay, result->replay, error));
    return save_waveform(options->out, rig, scripts, cycle, result, error);
}

ct_status ct_investigate(const ct_regress_options *options, ct_rig *rig, uint64_t episode,
                         ct_regress_result *result, ct_error *error) {
    ct_script *scripts = malloc(2 * sizeof *scripts);
    if (!scripts)
        return CT_OUT_OF_MEMORY(error);
    ct_outcome outcomes[CT_SIDE_BOTH + 1] = {0};
    ct_outcome *found = &outcomes[CT_SIDE_BOTH];
    ct_status status =
        ct_play_episode(rig, CT_SIDE_BOTH, ct_episode_seed(options->seed, episode),
                        ct_episode_cycles(options->cycles, episode), scripts, NULL, found, error);
    result->failed = true;
    result->cycles = episode * CT_EPISODE_CYCLES + found->cycles;
    if (status == CT_OK && !found->finding) {
        snprintf(result->report, sizeof result->report,
                 "A mismatch did not come again with the same commands: suspect the board's "
                 "clock, timing or supply.\n");
    } else if (status == CT_OK) {
        write_report(scripts, outcomes, result);
        if (!options->no_shrink)
            status = shrink_and_save(options, rig, episode, found->finding, scripts, result, error);
    }
    free(scripts);
    return status;
}

/* A link could never end such a script's deep walks. */
static bool needs_pins(const ct_script *script) {
    for (const ct_step *step = script->steps; step < script->steps + script->count; step++)
        if (step->reset || (step->op == CHIP_OP_PERFT && (step->data & CT_PERFT_DEPTH_MASK) > 4))
            return true;
    return false;
}

static ct_status run_replay(const ct_replay *replay, const ct_regress_options *options, ct_rig *rig,
                            ct_regress_result *result, ct_error *error) {
    if (rig->linked && needs_pins(replay->script))
        return CT_FAIL(error, CT_BAD_INPUT, "a replay with a reset or a deep PERFT needs lockstep");
    *result =
        (ct_regress_result){replay->seed, .planted = replay->fault ? replay->fault->name : NULL};
    CT_TRY(judge(rig, replay->script, result, &result->cycles, error));
    return options->out
               ? save_waveform(options->out, rig, replay->script, result->cycles, result, error)
               : CT_OK;
}

ct_status ct_regress_replay(const char *path, const ct_regress_options *options,
                            ct_regress_result *result, ct_error *error) {
    ct_replay replay = {.script = malloc(sizeof(ct_script))};
    ct_rig rig = {.device = NULL};
    ct_status status =
        replay.script ? ct_replay_read(&replay, path, error) : CT_OUT_OF_MEMORY(error);
    if (status == CT_OK)
        status = ct_rig_open(&rig, &options->backend, replay.fault, error);
    if (status == CT_OK)
        status = run_replay(&replay, options, &rig, result, error);
    if (status == CT_OK)
        snprintf(result->replay, sizeof result->replay, "%s", path);
    ct_rig_close(&rig);
    free(replay.script);
    return status;
}
