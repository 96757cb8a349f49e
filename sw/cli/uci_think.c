/* A running search, and the commands that may arrive during it. */
#include "base/clock.h"
#include "cli/uci.h"

#include <string.h>

/* After the end of input, so that a script's last search can finish. */
#define GRACE_SECONDS 2.0

typedef struct {
    uci_session *session;
    ct_setup setup;
    bool infinite, ponder, unlimited, stop;
    double abandoned; /* when the input was seen to end; 0 until then */
} thought;

static bool is_command(const char *line, const char *name) {
    line += strspn(line, " ");
    return strcspn(line, " \n") == strlen(name) && !strncmp(line, name, strlen(name));
}

/* Acts on the lines that concern this search; the rest wait. Behind another search that waits its
 * turn, only `stop` and `isready` do. Returns whether there is such a search. */
static bool heed_lines(thought *self) {
    uci_input *input = &self->session->input;
    bool superseded = false;
    for (char *line = input->waiting, *end; !self->stop && (end = strchr(line, '\n'));) {
        superseded |= is_command(line, "go") || is_command(line, "bench");
        const bool ready = is_command(line, "isready");
        const bool hit = !superseded && is_command(line, "ponderhit");
        self->stop = is_command(line, "stop") || (!superseded && is_command(line, "quit"));
        self->ponder &= !hit;
        if (ready) {
            puts("readyok");
            fflush(stdout);
        }
        if (ready || hit || line == end)
            uci_input_drop(input, line, (size_t)(end + 1 - line));
        else
            line = end + 1;
    }
    return superseded;
}

static void heed_input(thought *self) {
    const uci_input *input = &self->session->input;
    const bool superseded = heed_lines(self);
    if (self->infinite || self->ponder || self->unlimited) {
        self->stop |= superseded || uci_input_is_stuck(input);
    } else if (input->ended && !superseded && !self->stop) {
        self->abandoned = self->abandoned > 0 ? self->abandoned : ct_seconds();
        self->stop = ct_seconds() - self->abandoned > GRACE_SECONDS;
        if (self->stop)
            uci_inform("the input has ended, so the search stops short of its limit");
    }
}

static ct_search_signal poll_input(void *context) {
    thought *self = context;
    uci_input_fill(&self->session->input, false);
    heed_input(self);
    return self->stop ? CT_SEARCH_STOP : self->ponder ? CT_SEARCH_PONDER : CT_SEARCH_GO_ON;
}

static void print_line(void *context, const ct_search_line *line) {
    cli_print_info(&((const thought *)context)->setup, line);
}

ct_status uci_think(uci_session *session, const uci_search *search, uint64_t *nodes,
                    ct_error *error) {
    thought self = {.session = session,
                    .setup = uci_setup(session),
                    .infinite = search->infinite,
                    .ponder = search->ponder,
                    .unlimited = search->unlimited};
    ct_search_request request = search->request;
    cli_game_pose(&session->game, &request);
    request.lines = session->settings[UCI_MULTI_PV];
    request.no_singular_extensions = !session->settings[UCI_SINGULAR_EXTENSIONS];
    request.report = print_line;
    request.poll = search->interruptible ? poll_input : NULL;
    request.context = &self;

    ct_search_line best = {0};
    ct_status status = uci_revive_backend(session, error);
    if (status == CT_OK)
        status = ct_engine_search(session->player.engine, &request, &best, error);
    session->backend_failed = status != CT_OK;
    if (status != CT_OK)
        uci_report(error);
    fflush(stdout);
    for (heed_input(&self); (self.infinite || self.ponder) && !self.stop; heed_input(&self))
        uci_input_fill(&session->input, true);

    cli_line_text text;
    cli_write_line(&self.setup, &best, text);
    printf("bestmove %s%s%s\n", text[0], best.length > 1 ? " ponder " : "",
           best.length > 1 ? text[1] : "");
    *nodes = best.nodes;
    return status;
}
