#include "compare/engine_side.h"

#include "base/error.h"
#include "compare/answer.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define LEAST_SECONDS 10.0
#define SLOWEST_NODES_A_SECOND 1e5

static ct_status send_text(ct_other_engine *engine, const char *text, ct_error *error) {
    return ct_child_send(&engine->child, text, strlen(text), error);
}

/* Without the blanks around it. */
static ct_status next_line(ct_other_engine *engine, char **line, ct_error *error) {
    CT_TRY(ct_child_receive_line(&engine->child, line, error));
    for (size_t length = strlen(*line); length && isspace((unsigned char)(*line)[length - 1]);)
        (*line)[--length] = '\0';
    *line += strspn(*line, " \t\r");
    return CT_OK;
}

static void allow_time_for(ct_other_engine *engine, uint64_t nodes) {
    const double usual = LEAST_SECONDS + (double)nodes / SLOWEST_NODES_A_SECOND;
    ct_child_allow(&engine->child, engine->timeout ? engine->timeout : usual);
}

static ct_status blame(const ct_other_engine *engine, const char *request, ct_status status,
                       ct_error *error) {
    if (status != CT_OK)
        ct_error_prefix(error, "the engine '%.200s' failed at '%s'", engine->command, request);
    return status;
}

static ct_status greet(ct_other_engine *engine, bool chess960, ct_error *error) {
    CT_TRY(ct_child_start_shell(&engine->child, engine->command, error));
    allow_time_for(engine, 0);
    CT_TRY(send_text(engine, "uci\n", error));
    bool has_chess960 = false;
    for (char *line = ""; !strcasestr(line, "uciok");
         has_chess960 |= !!strcasestr(line, "UCI_Chess960"))
        CT_TRY(next_line(engine, &line, error));
    if (chess960 && !has_chess960)
        return CT_FAIL(error, CT_FAILED, "it has no option UCI_Chess960, which Chess960 needs");
    return chess960 ? send_text(engine, "setoption name UCI_Chess960 value true\n", error) : CT_OK;
}

ct_status ct_other_engine_start(ct_other_engine *engine, bool chess960, ct_error *error) {
    if (!engine->command[strspn(engine->command, " \t")])
        return CT_FAIL(error, CT_BAD_INPUT, "the engine's command is empty");
    return blame(engine, "uci", greet(engine, chess960, error), error);
}

void ct_other_engine_stop(ct_other_engine *engine) {
    if (engine->child.process) {
        ct_child_allow(&engine->child, 1);
        send_text(engine, "quit\n", NULL);
    }
    ct_child_stop(&engine->child);
}

/* Waiting for `readyok` also passes over whatever followed the last total. */
static ct_status ask(ct_other_engine *engine, const ct_divide_request *request, ct_error *error) {
    char fen[CT_FEN_SIZE], text[CT_FEN_SIZE + CT_MAX_PERFT_DEPTH * CT_MOVE_TEXT_SIZE + 64];
    char *end = stpcpy(stpcpy(text, "position fen "), ct_fen_write(request->root, fen));
    for (unsigned ply = 0; ply < request->path->count; ply++)
        end = stpcpy(stpcpy(end, ply ? " " : " moves "), request->path->moves[ply]);
    sprintf(end, "\ngo perft %u\n", request->depth);

    allow_time_for(engine, request->likely_nodes);
    CT_TRY(send_text(engine, "isready\n", error));
    for (char *line = ""; !strcasestr(line, "readyok");)
        CT_TRY(next_line(engine, &line, error));
    return send_text(engine, text, error);
}

static ct_status read_answer(ct_other_engine *engine, ct_answer *answer, ct_error *error) {
    while (!answer->complete) {
        char *line;
        const ct_status status = next_line(engine, &line, error);
        if (status != CT_OK && *answer->unread)
            ct_error_prefix(error, "cannot read its line '%s', and no total came", answer->unread);
        CT_TRY(status);
        CT_TRY(ct_answer_read_line(answer, line, error));
    }
    return CT_OK;
}

static ct_status divide(void *engine, const ct_divide_request *request, ct_division *division,
                        ct_error *error) {
    ct_answer answer = {.division = division, .expects_moves = request->likely_nodes > 0};
    division->names.count = 0;
    ct_status status = ask(engine, request, error);
    if (status == CT_OK)
        status = read_answer(engine, &answer, error);
    return blame(engine, "go perft", status, error);
}

ct_compare_side ct_engine_side(ct_other_engine *engine) {
    return (ct_compare_side){divide, engine};
}
