#include "compare/sides/program.h"

#include "base/clock.h"
#include "base/error.h"
#include "compare/sides/spelling.h"

#include <ctype.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#define USUAL_SECONDS 10.0
#define BRIEF_SECONDS 0.2
#define USUAL_SECONDS_A_NODE 1e-6

enum {
    MARGIN = 10,                /* a program may be so many times slower than it has been */
    LEAST_NODES_TO_TIME = 1000, /* with fewer, the time goes to other things */
    SHELLS_SIGNAL_BASE = 128
};

ct_status ct_program_start(ct_program *program, const char *rest, ct_error *error) {
    program->broken = false;
    if (!program->command[strspn(program->command, " \t")])
        return CT_FAIL(error, CT_BAD_INPUT, "its command is empty");
    char *text;
    if (asprintf(&text, "%s%s%s", program->quiet ? "exec 2>/dev/null; " : "", program->command,
                 rest) < 0)
        return CT_OUT_OF_MEMORY(error);
    const ct_status status = ct_child_start_shell(&program->child, text, error);
    free(text);
    return status;
}

void ct_program_allow(ct_program *program, const ct_divide_request *request) {
    const double nodes = request ? (double)request->likely_nodes : 0;
    const double work = MARGIN * nodes * fmax(program->seconds_a_node, USUAL_SECONDS_A_NODE);
    const double most = program->timeout ? program->timeout : USUAL_SECONDS + work;
    const double brief = BRIEF_SECONDS + MARGIN * program->quickest_answer + work;
    ct_child_allow(&program->child,
                   request && request->patience ? fmin(most, request->patience * brief) : most);
}

void ct_program_note_answer(ct_program *program, const ct_divide_request *request) {
    const double seconds = program->child.spent + ct_seconds() - program->child.last_look;
    if (!program->quickest_answer || seconds < program->quickest_answer)
        program->quickest_answer = seconds;
    if (request->likely_nodes >= LEAST_NODES_TO_TIME)
        program->seconds_a_node = seconds / (double)request->likely_nodes;
}

ct_status ct_program_send(ct_program *program, const char *text, ct_error *error) {
    const ct_status status = ct_child_send(&program->child, text, strlen(text), error);
    program->broken = status != CT_OK;
    return status;
}

ct_status ct_program_next_line(ct_program *program, char **line, ct_error *error) {
    const ct_status status = ct_child_receive_line(&program->child, line, error);
    program->broken = status != CT_OK;
    CT_TRY(status);
    for (size_t length = strlen(*line); length && isspace((unsigned char)(*line)[length - 1]);)
        (*line)[--length] = '\0';
    *line += strspn(*line, " \t\r");
    return CT_OK;
}

ct_status ct_program_read_answer(ct_program *program, ct_answer *answer, const char *last,
                                 ct_error *error) {
    while (!answer->complete) {
        char *line;
        const ct_status status = ct_program_next_line(program, &line, error);
        if (status != CT_OK && *answer->unread)
            ct_error_prefix(error, "cannot read its line '%s', and no total came", answer->unread);
        CT_TRY(status);
        if (last && !strcasecmp(line, last))
            break;
        CT_TRY(ct_answer_read_line(answer, line, error));
    }
    return CT_OK;
}

bool ct_program_timed_out(const ct_program *program) {
    return program->broken && program->child.spent >= program->child.allowed;
}

/* As a shell gives it; or -1 if the program still runs. */
static int exit_status(const ct_program *program) {
    siginfo_t end = {0};
    if (waitid(P_PID, (id_t)program->child.process, &end, WEXITED | WNOHANG | WNOWAIT) ||
        !end.si_pid)
        return -1;
    return end.si_code == CLD_EXITED ? end.si_status : SHELLS_SIGNAL_BASE + end.si_status;
}

bool ct_program_succeeded(const ct_program *program) {
    return exit_status(program) == 0;
}

void ct_program_note_end(ct_program *program, ct_division *division) {
    const int status = exit_status(program);
    char *how = division->how;
    division->outcome = status < 0 && ct_program_timed_out(program) ? CT_HUNG : CT_CRASHED;
    division->total = division->list.count = 0;
    if (division->outcome == CT_HUNG)
        snprintf(how, CT_QUOTE_SIZE, "no answer within %.1f s", program->child.allowed);
    else if (status < 0)
        snprintf(how, CT_QUOTE_SIZE, "it closed its output");
    else if (status > SHELLS_SIGNAL_BASE && status < SHELLS_SIGNAL_BASE + NSIG)
        snprintf(how, CT_QUOTE_SIZE, "%s", strsignal(status - SHELLS_SIGNAL_BASE));
    else
        snprintf(how, CT_QUOTE_SIZE, "exit status %d", status);
    program->quiet = true;
    /* It will not end by being asked, so there is no use in waiting. */
    kill(-program->child.process, SIGKILL);
}

void ct_blame_request(const ct_divide_request *request, ct_error *error) {
    char fen[CT_FEN_SIZE], path[CT_PATH_TEXT_SIZE];
    ct_error_prefix(error, "at depth %u in %s%s%s", request->depth,
                    ct_fen_with_passed_square(request->root, fen),
                    request->path.count ? " after " : "",
                    ct_path_uci(request->root, &request->path, path));
}
