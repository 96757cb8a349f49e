#include "compare/sides/engine.h"

#include "base/error.h"
#include "compare/sides/spelling.h"

#include <stdio.h>

enum { LONGEST_COMMAND = 200 };

ct_status ct_other_engine_start(ct_other_engine *engine, ct_error *error) {
    ct_program *program = &engine->program;
    if (program->child.process)
        return CT_OK;
    engine->in_chess960 = false;
    CT_TRY(ct_program_start(program, "", error));
    ct_program_allow(program, NULL);
    CT_TRY(ct_program_send(program, "uci\n", error));
    for (char *line = ""; !strcasestr(line, "uciok");) {
        CT_TRY(ct_program_next_line(program, &line, error));
        engine->has_chess960 |= strcasestr(line, "UCI_Chess960") != NULL;
    }
    return CT_OK;
}

void ct_other_engine_stop(ct_other_engine *engine) {
    if (engine->program.child.process) {
        ct_child_allow(&engine->program.child, 1);
        ct_program_send(&engine->program, "quit\n", NULL);
    }
    ct_child_stop(&engine->program.child);
}

/* Waiting for `readyok` also passes over whatever followed the last total. */
static ct_status get_ready(ct_other_engine *engine, bool chess960, ct_error *error) {
    ct_program *program = &engine->program;
    ct_program_allow(program, NULL);
    if (chess960 != engine->in_chess960)
        CT_TRY(ct_program_send(program,
                               chess960 ? "setoption name UCI_Chess960 value true\n"
                                        : "setoption name UCI_Chess960 value false\n",
                               error));
    engine->in_chess960 = chess960;
    CT_TRY(ct_program_send(program, "isready\n", error));
    for (char *line = ""; !strcasestr(line, "readyok");)
        CT_TRY(ct_program_next_line(program, &line, error));
    return CT_OK;
}

static char *write_position(const ct_other_engine *engine, const ct_divide_request *request,
                            char *out) {
    ct_setup root = *request->root;
    root.chess960 |= engine->onto_rook;
    char fen[CT_FEN_SIZE], path[CT_PATH_TEXT_SIZE];
    return out + sprintf(out, "position fen %s%s%s\n", ct_fen_with_passed_square(&root, fen),
                         request->path.count ? " moves " : "",
                         ct_path_uci(&root, &request->path, path));
}

static char *write_perft(const char *command, unsigned depth, char *out) {
    const char *place = strstr(command, " N");
    while (place && place[2] && place[2] != ' ')
        place = strstr(place + 1, " N");
    return out + sprintf(out, "%.*s %u%s\n", (int)(place ? place - command : LONGEST_COMMAND),
                         command, depth, place ? place + 2 : "");
}

ct_status ct_other_engine_ask(ct_other_engine *engine, const ct_divide_request *request,
                              ct_error *error) {
    const char *command = engine->dialect.command;
    if (!*command || strlen(command) > LONGEST_COMMAND)
        return CT_FAIL(error, CT_BAD_INPUT, "a perft command has 1 to %d letters", LONGEST_COMMAND);
    CT_TRY(get_ready(engine, request->root->chess960, error));
    char text[CT_FEN_SIZE + CT_PATH_TEXT_SIZE + LONGEST_COMMAND + 64];
    char *end = request->again ? text : write_position(engine, request, text);
    stpcpy(write_perft(command, request->depth, end),
           engine->dialect.has_no_total ? "isready\n" : "");
    ct_program_allow(&engine->program, request);
    return ct_program_send(&engine->program, text, error);
}

ct_status ct_other_engine_divide(ct_other_engine *engine, const ct_divide_request *request,
                                 ct_division *division, ct_error *error) {
    ct_answer answer = {division, ct_setup_after(request->root, &request->path).position,
                        .label = engine->dialect.label};
    CT_TRY(ct_other_engine_ask(engine, request, error));
    CT_TRY(ct_program_read_answer(&engine->program, &answer,
                                  engine->dialect.has_no_total ? "readyok" : NULL, error));
    ct_program_note_answer(&engine->program, request);
    engine->onto_rook |= answer.onto_rook && !request->root->chess960;
    return CT_OK;
}
