/* A backend as one side of a comparison. */
#include "compare/sides/side.h"

#include "backend/traits.h"
#include "base/error.h"
#include "chess/movegen.h"

#include <stdio.h>
#include <stdlib.h>

/* A design's walk fails on a wrong list below. That move gets a count that is sure to be wrong,
 * to lead the search for the fault there, and the total is unknown. */
static ct_status count_below(ct_side *side, ct_move move, const ct_divide_request *request,
                             uint64_t *nodes, bool *uncounted, ct_error *error) {
    ct_undo undo;
    CT_TRY(ct_backend_make(side->backend, move, &undo, error));
    const ct_status status = ct_backend_perft(side->backend, request->depth - 1, true, nodes,
                                              side->foreign ? NULL : error);
    if (status == CT_DIFFERENCE && side->foreign) {
        *nodes = request->likely_nodes + 1;
        *uncounted = true;
    } else if (status != CT_OK) {
        return side->foreign ? CT_FAIL(error, status, "it fails below a move") : status;
    }
    return ct_backend_unmake(side->backend, undo, error);
}

static ct_status count(ct_side *side, const ct_divide_request *request, ct_division *division,
                       ct_error *error) {
    CT_TRY(ct_backend_load_setup(side->backend, request->root, error));
    for (unsigned ply = 0; ply < request->path.count; ply++)
        CT_TRY(ct_backend_make(side->backend, request->path.moves[ply], &(ct_undo){0}, error));
    CT_TRY(ct_backend_list(side->backend, CT_NO_MOVE, &division->list, error));

    const ct_position position = ct_setup_after(request->root, &request->path).position;
    for (unsigned i = 0; i < division->list.count; i++) {
        const ct_move move = division->list.moves[i];
        division->nodes[i] = 1;
        if (request->depth > 1 && ct_is_legal(&position, move))
            CT_TRY(
                count_below(side, move, request, &division->nodes[i], &division->uncounted, error));
        division->total += division->nodes[i];
    }
    return CT_OK;
}

static void note_failure(ct_design_failure failure, const char *message, ct_division *division) {
    static const char hangs[] = "the design hangs: ";
    static const ct_outcome outcomes[] = {[CT_FAILURE_CRASH] = CT_CRASHED,
                                          [CT_FAILURE_HANG] = CT_HUNG,
                                          [CT_FAILURE_NONSENSE] = CT_GARBLED};
    *division = (ct_division){.outcome = outcomes[failure]};
    message += strncmp(message, hangs, strlen(hangs)) ? 0 : strlen(hangs);
    snprintf(division->how, sizeof division->how, "%.*s", (int)strcspn(message, "\n"), message);
}

/* When one of our own chips stops answering, the fault is the line's or the machine's. */
static ct_status divide(ct_side *side, const ct_divide_request *request, ct_division *division,
                        ct_error *error) {
    ct_error cause = {""};
    const ct_status status = count(side, request, division, &cause);
    if (status == CT_OK)
        return CT_OK;
    if (status != CT_FAILED || !side->foreign)
        return CT_FAIL(error, status, "%s", cause.message);
    note_failure(ct_backend_failure(side->backend), cause.message, division);
    return CT_OK;
}

static void release(ct_side *side) {
    ct_backend_close(side->backend);
    free(side);
}

ct_status ct_backend_side_open(const ct_backend_spec *spec, ct_side **side, ct_error *error) {
    ct_backend *backend;
    CT_TRY(ct_backend_open(spec, &backend, error));
    *side = malloc(sizeof **side);
    if (!*side) {
        ct_backend_close(backend);
        return CT_OUT_OF_MEMORY(error);
    }
    ct_backend_check_lists(backend);
    const ct_backend_traits traits = ct_backend_traits_of(backend);
    **side = (ct_side){divide,
                       release,
                       .backend = backend,
                       .left_out = traits.left_out,
                       .lists_only = traits.lists_only,
                       .foreign = traits.lists_only};
    return CT_OK;
}
