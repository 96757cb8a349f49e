#include "design/design.h"

#include "base/error.h"
#include "base/output.h"
#include "design/port_values.h"
#include "design/simulator.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    ct_lister base;
    char folder[PATH_MAX];
    ct_design_claims claims;
    ct_child simulator; /* stopped by a failure, and started again by the next request */
    ct_design_request requests[CT_MAX_MOVES];
    unsigned unsent, unanswered;
    ct_board_figures figures;
} design;

static void expect(ct_lister *lister, const ct_shown_board *boards, unsigned count) {
    design *self = (design *)lister;
    for (unsigned i = 0; i < count; i++)
        self->requests[i] = ct_design_request_of(&self->claims, &boards[i]);
    self->unsent = self->unanswered = count;
}

static ct_status explain_no_end(const ct_design_reply *reply, ct_design_failure *failure,
                                ct_error *error) {
    const bool ended = reply->outcome == CT_DESIGN_FINISHED || reply->outcome == CT_DESIGN_STOPPED;
    *failure = ended ? CT_FAILURE_CRASH : CT_FAILURE_HANG;
    switch (reply->outcome) {
    case CT_DESIGN_OUT_OF_CYCLES:
        return CT_FAIL(error, CT_FAILED,
                       "the design hangs: it gave %u moves, and no done_o within %u cycles (the "
                       "limit of 'adapt --max-cycles')",
                       reply->count, reply->cycles);
    case CT_DESIGN_TOO_MANY_MOVES:
        return CT_FAIL(error, CT_FAILED,
                       "the design streams without end: more than %u moves, and no done_o",
                       reply->count);
    case CT_DESIGN_STUCK:
        return CT_FAIL(error, CT_FAILED,
                       "the design hangs inside one cycle: a loop has run for %d s",
                       CT_DESIGN_STUCK_SECONDS);
    default:
        return CT_FAIL(error, CT_FAILED, "the design ended the simulation, by %s",
                       reply->outcome == CT_DESIGN_FINISHED
                           ? "$finish"
                           : "a failed assertion, $stop, $error or $fatal");
    }
}

static ct_status list_next(design *self, const ct_shown_board *board, ct_move_list *list,
                           ct_error *error) {
    self->base.failure = CT_FAILURE_CRASH;
    if (!self->simulator.process)
        CT_TRY(ct_simulator_start(&self->simulator, self->folder, NULL, error));
    if (self->unsent)
        CT_TRY(ct_simulator_ask(&self->simulator, self->requests, self->unsent, error));
    self->unsent = 0;
    self->unanswered--;
    ct_design_reply reply;
    CT_TRY(ct_simulator_answer(&self->simulator, self->claims.max_cycles, &reply, error));
    if (reply.outcome != CT_DESIGN_DONE)
        return explain_no_end(&reply, &self->base.failure, error);
    self->base.failure = CT_FAILURE_NONSENSE;
    self->figures.cycles += reply.cycles;
    self->figures.design_moves += reply.count;
    self->figures.design_positions++;
    return ct_design_read_moves(&self->claims, board, &reply, list, error);
}

static ct_status list_moves(ct_lister *lister, const ct_shown_board *board, ct_move_list *list,
                            ct_error *error) {
    design *self = (design *)lister;
    if (!self->unanswered)
        expect(lister, board, 1);
    const ct_status status = list_next(self, board, list, error);
    if (status != CT_OK) {
        ct_child_stop(&self->simulator);
        self->unanswered = 0;
    }
    return status;
}

/* How the design ends there does not matter: its waveform is whole up to that cycle. */
static ct_status record(const design *self, const ct_shown_board *board, const char *path,
                        ct_error *error) {
    CT_CLEANUP(ct_child_stop) ct_child recorder = {0};
    const ct_design_request request = ct_design_request_of(&self->claims, board);
    ct_design_reply reply;
    CT_TRY(ct_simulator_start(&recorder, self->folder, path, error));
    CT_TRY(ct_simulator_ask(&recorder, &request, 1, error));
    (void)ct_simulator_answer(&recorder, self->claims.max_cycles, &reply, NULL);
    return CT_OK;
}

/* The file is named after the position, so that one failure's does not replace another's. It is
 * recorded under a name of this thread's, since others may fail on the same position. */
static ct_status save_waveform(ct_lister *lister, const ct_shown_board *board, char path[PATH_MAX],
                               ct_error *error) {
    const design *self = (design *)lister;
    ct_position shown = board->position;
    shown.en_passant = board->passed;
    char name[48], draft[PATH_MAX];
    snprintf(name, sizeof name, "waves/%016" PRIx64 ".vcd", ct_edwards_key(&shown));
    CT_TRY(ct_design_path(self->folder, name, path, error));
    snprintf(name, sizeof name, "waves/draft-%d", gettid());
    CT_TRY(ct_design_path(self->folder, name, draft, error));
    CT_TRY(ct_write_file(draft, "", 0, error));
    ct_status status = record(self, board, draft, error);
    if (status == CT_OK && rename(draft, path) != 0)
        status = ct_fail_errno(error, "write", path);
    unlink(draft);
    return status;
}

static ct_board_figures figures(const ct_lister *lister) {
    return ((const design *)lister)->figures;
}

static void release(ct_lister *lister) {
    ct_child_stop(&((design *)lister)->simulator);
    free(lister);
}

ct_status ct_design_backend_open(const char *folder, ct_backend **backend, ct_error *error) {
    ct_design_claims claims;
    if (!*folder)
        return CT_FAIL(error, CT_BAD_INPUT, "name the design's folder, as in design:mine");
    CT_TRY(ct_design_read_claims(folder, &claims, error));
    design *self = calloc(1, sizeof *self);
    if (!self)
        return CT_OUT_OF_MEMORY(error);
    const ct_backend_traits traits = {.lists_only = true,
                                      .left_out = claims.left_out | CT_RULE_CHESS960};
    self->base =
        (ct_lister){traits, list_moves, figures, release, expect, .save_waveform = save_waveform};
    self->claims = claims;
    snprintf(self->folder, sizeof self->folder, "%s", folder);
    ct_status status = ct_simulator_start(&self->simulator, folder, NULL, error);
    if (status == CT_OK)
        status = ct_lister_backend_open(&self->base, backend, error);
    if (status != CT_OK)
        release(&self->base);
    return status;
}
