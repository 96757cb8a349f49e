/* A running search, and the commands that may arrive during it. */
#include "base/clock.h"
#include "chiptest/perft.h"
#include "cli/uci.h"

#include <inttypes.h>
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

/* Acts on the lines that concern this search: those before the next one's. The rest wait. Returns
 * whether another search is waiting. */
static bool heed_lines(thought *self) {
    uci_input *input = &self->session->input;
    for (char *line = input->waiting, *end; !self->stop && (end = strchr(line, '\n'));) {
        if (is_command(line, "go") || is_command(line, "bench"))
            return true;
        const bool ready = is_command(line, "isready"), hit = is_command(line, "ponderhit");
        self->stop = is_command(line, "stop") || is_command(line, "quit");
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
    return false;
}

static void heed_input(thought *self) {
    const uci_input *input = &self->session->input;
    const bool superseded = heed_lines(self);
    if (self->infinite || self->ponder || self->unlimited) {
        self->stop |= superseded || uci_input_is_stuck(input);
    } else if (input->ended && !superseded) {
        self->abandoned = self->abandoned > 0 ? self->abandoned : ct_seconds();
        self->stop |= ct_seconds() - self->abandoned > GRACE_SECONDS;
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

static ct_status revive_backend(uci_session *session, ct_error *error) {
    if (!session->backend_failed)
        return CT_OK;
    CT_TRY(cli_player_set_backend(&session->player, &(ct_backend_spec){.name = "sw"}, error));
    CT_TRY(cli_player_set_backend(&session->player, &session->backend, error));
    session->backend_failed = false;
    return CT_OK;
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
    ct_status status = revive_backend(session, error);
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

/* On the engine's own backend, since a board cannot be opened twice. */
static ct_status divide_on_chip(ct_backend *backend, const ct_position *position, unsigned depth,
                                ct_perft_result *result, ct_error *error) {
    *result = (ct_perft_result){0};
    CT_TRY(ct_backend_load(backend, position, error));
    CT_TRY(ct_backend_list(backend, CT_NO_MOVE, &result->moves, error));
    for (unsigned i = 0; i < result->moves.count; i++) {
        ct_undo undo;
        CT_TRY(ct_backend_make(backend, result->moves.moves[i], &undo, error));
        CT_TRY(ct_backend_perft(backend, depth - 1, true, &result->divide[i], error));
        CT_TRY(ct_backend_unmake(backend, undo, error));
        result->counts.nodes += result->divide[i];
    }
    return CT_OK;
}

ct_status uci_perft(uci_session *session, unsigned depth, uint64_t *nodes, ct_error *error) {
    const ct_setup setup = uci_setup(session);
    ct_perft_result result;
    CT_TRY(revive_backend(session, error));
    if (session->player.backend && depth) {
        const ct_status status =
            divide_on_chip(session->player.backend, &setup.position, depth, &result, error);
        session->backend_failed = status != CT_OK;
        CT_TRY(status);
    } else {
        CT_TRY(
            ct_perft(&setup.position, depth, &(ct_perft_options){.divide = true}, &result, error));
    }
    char text[CT_MOVE_TEXT_SIZE];
    for (unsigned i = 0; i < result.moves.count; i++)
        printf("%s: %" PRIu64 "\n",
               ct_move_uci(&setup.position, result.moves.moves[i], setup.chess960, text),
               result.divide[i]);
    *nodes = result.counts.nodes;
    printf("\nNodes searched: %" PRIu64 "\n\n", *nodes);
    return CT_OK;
}
