/* A UCI engine as one side of a comparison. */
#include "compare/sides/side.h"

#include "backend/traits.h"
#include "base/error.h"
#include "compare/sides/dialect.h"

#include <stdlib.h>

typedef struct {
    ct_side base;
    ct_other_engine engine;
} engine_side;

static ct_other_engine *engine_of(ct_side *side) {
    return &((engine_side *)side)->engine;
}

static ct_status start(ct_other_engine *engine, ct_error *error) {
    const ct_status status = ct_other_engine_start(engine, error);
    if (status != CT_OK) {
        ct_error_prefix(error, "the engine '%.200s' failed at 'uci'%s", engine->program.command,
                        ct_program_timed_out(&engine->program)
                            ? " (it must print 'uciok', and flush its output)"
                            : "");
        ct_other_engine_stop(engine);
    }
    return status;
}

static ct_status divide(ct_side *side, const ct_divide_request *request, ct_division *division,
                        ct_error *error) {
    ct_other_engine *engine = engine_of(side);
    if (request->root->chess960 && !engine->has_chess960)
        return CT_FAIL(error, CT_FAILED,
                       "the engine '%.200s' has no option UCI_Chess960, which Chess960 needs",
                       engine->program.command);
    CT_TRY(start(engine, error));
    ct_error cause = {""};
    const ct_status status = ct_other_engine_divide(engine, request, division, &cause);
    if (status == CT_OK)
        return CT_OK;
    const bool ended = engine->program.broken;
    if (ended)
        ct_program_note_end(&engine->program, division);
    ct_other_engine_stop(engine);
    if (ended)
        return CT_OK;
    ct_blame_request(request, &cause);
    return CT_FAIL(error, status, "the engine '%.200s' failed %s", engine->program.command,
                   cause.message);
}

static void restart(ct_side *side) {
    ct_other_engine_stop(engine_of(side));
}

static void release(ct_side *side) {
    ct_other_engine_stop(engine_of(side));
    free(side);
}

static ct_status get_acquainted(ct_other_engine *engine, const char *command, ct_error *error) {
    CT_TRY(start(engine, error));
    const ct_status status = ct_find_dialect(engine, command, error);
    if (status != CT_OK)
        ct_error_prefix(error, "the engine '%.200s' failed", engine->program.command);
    return status;
}

ct_status ct_engine_side_open(const ct_compare_options *options, ct_side **side, ct_error *error) {
    engine_side *self = malloc(sizeof *self);
    if (!self)
        return CT_OUT_OF_MEMORY(error);
    *self = (engine_side){.base = {divide, release, restart, .foreign = true},
                          .engine.program = {options->engine, .timeout = options->timeout}};
    const ct_status status = get_acquainted(&self->engine, options->perft_command, error);
    if (status != CT_OK) {
        release(&self->base);
        return status;
    }
    self->base.perft_command = self->engine.dialect.command;
    self->base.left_out = self->engine.has_chess960 ? 0 : CT_RULE_CHESS960;
    *side = &self->base;
    return CT_OK;
}
