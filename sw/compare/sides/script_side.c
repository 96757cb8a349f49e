/* A perftree script as one side of a comparison: `SCRIPT DEPTH FEN [MOVES]` for each request. */
#include "compare/sides/side.h"

#include "backend/traits.h"
#include "base/error.h"
#include "compare/sides/program.h"
#include "compare/sides/spelling.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    ct_side base;
    ct_program program;
    bool onto_rook; /* it writes castling so, and so is taken to read it so */
} script_side;

static ct_status run(script_side *script, const ct_divide_request *request, ct_division *division,
                     ct_error *error) {
    ct_setup root = *request->root;
    root.chess960 |= script->onto_rook;
    char fen[CT_FEN_SIZE], path[CT_PATH_TEXT_SIZE], rest[sizeof fen + sizeof path + 64];
    const char *quote = request->path.count ? "'" : "";
    /* The echo ends a last line that has no end of its own. */
    snprintf(rest, sizeof rest, " %u '%s' %s%s%s\nstatus=$?; echo; exit $status", request->depth,
             ct_fen_with_passed_square(&root, fen), quote, ct_path_uci(&root, &request->path, path),
             quote);
    CT_TRY(ct_program_start(&script->program, rest, error));
    ct_program_allow(&script->program, request);

    ct_answer answer = {division, .position = ct_setup_after(&root, &request->path).position};
    CT_TRY(ct_program_read_answer(&script->program, &answer, NULL, error));
    ct_program_note_answer(&script->program, request);
    script->onto_rook |= answer.onto_rook && !root.chess960;
    return CT_OK;
}

static ct_status divide(ct_side *side, const ct_divide_request *request, ct_division *division,
                        ct_error *error) {
    script_side *script = (script_side *)side;
    ct_error cause = {""};
    const ct_status status = run(script, request, division, &cause);
    const bool ended = script->program.broken && !ct_program_succeeded(&script->program);
    if (ended)
        ct_program_note_end(&script->program, division);
    ct_child_stop(&script->program.child);
    if (status == CT_OK || ended)
        return CT_OK;
    ct_blame_request(request, &cause);
    return CT_FAIL(error, status, "the script '%.200s' failed %s", script->program.command,
                   cause.message);
}

static void release(ct_side *side) {
    free(side);
}

/* A script that cannot do this is not set up right, and its crashes would be no findings. */
static ct_status try_start_position(script_side *script, ct_error *error) {
    ct_setup start;
    ct_division division = {0};
    CT_TRY(ct_fen_read(CT_START_FEN, &start, error));
    const ct_status status =
        run(script, &(ct_divide_request){&start, .depth = 1}, &division, error);
    ct_child_stop(&script->program.child);
    CT_TRY(status);
    return division.list.count ? CT_OK : CT_FAIL(error, CT_FAILED, "it lists no moves");
}

ct_status ct_script_side_open(const ct_compare_options *options, ct_side **side, ct_error *error) {
    script_side *script = malloc(sizeof *script);
    if (!script)
        return CT_OUT_OF_MEMORY(error);
    *script = (script_side){.base = {divide, release,
                                     .left_out = options->chess960 ? 0 : CT_RULE_CHESS960,
                                     .foreign = true},
                            .program = {options->script, .timeout = options->timeout}};
    const ct_status status = try_start_position(script, error);
    if (status != CT_OK) {
        ct_error_prefix(error, "the script '%.200s' failed on the start position", options->script);
        free(script);
        return status;
    }
    *side = &script->base;
    return CT_OK;
}
