#include "compare/sides/dialect.h"

#include "base/error.h"

#include <stdio.h>

/* An engine may ignore a command that it lacks, or may count in a thread and say `readyok` first.
 * Only time tells those apart. All commands get a short wait before any gets the long one. */
static const double WAITS[] = {0.15, 2.0};

enum { START_MOVES = 20, START_NODES_AT_3 = 8902, COMMANDS = 4, CAUSE_SIZE = 400 };

/* Reads until the answer is complete or the engine is idle. */
static ct_status listen(ct_program *program, ct_answer *answer, double wait, ct_error *error) {
    ct_child_allow(&program->child, WAITS[0]);
    ct_status status = ct_program_read_answer(program, answer, NULL, error);
    if (!ct_program_timed_out(program))
        return status;
    ct_program_allow(program, NULL);
    CT_TRY(ct_program_send(program, "isready\n", error));
    CT_TRY(ct_program_read_answer(program, answer, "readyok", error));
    ct_child_allow(&program->child, wait);
    status = ct_program_read_answer(program, answer, NULL, error);
    return ct_program_timed_out(program) ? CT_OK : status;
}

/* With no total, `readyok` must mark the end, and so must not overtake the moves. */
static ct_status check_without_total(ct_other_engine *engine, const ct_setup *start, unsigned moves,
                                     ct_error *error) {
    ct_division division = {0};
    const ct_divide_request request = {start, .depth = 3, .likely_nodes = START_NODES_AT_3};
    engine->dialect.has_no_total = true;
    CT_TRY(ct_other_engine_divide(engine, &request, &division, error));
    if (division.list.count != moves)
        return CT_FAIL(error, CT_FAILED, "it gives no total, and says readyok before it is done");
    return CT_OK;
}

/* `*idle` says that the engine went quiet without an answer, which more time might mend. */
static ct_status try_command(ct_other_engine *engine, const char *command, double wait, bool *idle,
                             ct_error *error) {
    ct_setup start;
    ct_division division = {0};
    CT_TRY(ct_fen_read(CT_START_FEN, &start, error));
    ct_answer answer = {&division, start.position, .known_total = START_MOVES};
    engine->dialect = (ct_perft_dialect){.command = command};
    CT_TRY(ct_other_engine_start(engine, error));
    CT_TRY(ct_other_engine_ask(engine, &(ct_divide_request){&start, .depth = 1}, error));
    CT_TRY(listen(&engine->program, &answer, wait, error));
    *idle = !answer.complete;
    engine->dialect.label = answer.label;
    if (answer.complete && division.total)
        return CT_OK;
    if (division.list.count && !answer.complete)
        return check_without_total(engine, &start, division.list.count, error);
    if (*answer.unread)
        return CT_FAIL(error, CT_FAILED, "cannot read its line '%s'", answer.unread);
    return CT_FAIL(error, CT_FAILED, answer.complete ? "it counts no moves" : "it prints nothing");
}

static ct_status refuse_all(const char *const *commands, char causes[][CAUSE_SIZE], int count,
                            ct_error *error) {
    char text[COMMANDS * (CAUSE_SIZE + 64)] = "", *end = text;
    for (int i = 0; i < count; i++)
        end += sprintf(end, "\n  %.40s: %s", commands[i], causes[i]);
    return CT_FAIL(error, CT_FAILED,
                   "it counted the start position for no perft command (name its own with "
                   "--perft-command):%s",
                   text);
}

ct_status ct_find_dialect(ct_other_engine *engine, const char *command, ct_error *error) {
    const char *const commands[COMMANDS] = {command ? command : "go perft", "perft", "divide",
                                            "splitperft"};
    const int count = command ? 1 : COMMANDS;
    char causes[COMMANDS][CAUSE_SIZE];
    bool ruled_out[COMMANDS] = {false};
    ct_perft_dialect total_only = {0};
    for (size_t round = 0; round < sizeof WAITS / sizeof *WAITS && !total_only.command; round++)
        for (int i = 0; i < count; i++) {
            if (ruled_out[i])
                continue;
            bool idle = false;
            ct_error cause = {""};
            const ct_status status = try_command(engine, commands[i], WAITS[round], &idle, &cause);
            if (status == CT_BAD_INPUT)
                return CT_FAIL(error, status, "%s", cause.message);
            if (status == CT_OK && !engine->dialect.label)
                return CT_OK;
            if (status == CT_OK && !total_only.command)
                total_only = engine->dialect;
            ruled_out[i] = !idle;
            snprintf(causes[i], CAUSE_SIZE, "%.*s", CAUSE_SIZE - 1, cause.message);
            ct_other_engine_stop(engine);
        }
    engine->dialect = total_only;
    return total_only.command ? CT_OK : refuse_all(commands, causes, count, error);
}
