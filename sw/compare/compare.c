/* Follows a difference between two move generators down to the position where it starts. */
#include "base/error.h"
#include "chess/position.h"
#include "compare/engine_side.h"

#include <string.h>

static void append(ct_move_texts *list, const char *move) {
    memcpy(list->moves[list->count++], move, CT_MOVE_TEXT_SIZE);
}

/* Pairs off equal moves, so that one which is listed twice is left over. Returns the first move
 * whose counts differ, or NULL. */
static const char *match_moves(const ct_division *ours, const ct_division *theirs,
                               ct_comparison *result) {
    bool paired[CT_MAX_MOVES] = {false};
    const char *differing = NULL;
    for (unsigned i = 0; i < ours->names.count; i++) {
        const char *move = ours->names.moves[i];
        unsigned j = 0;
        while (j < theirs->names.count && (paired[j] || strcmp(move, theirs->names.moves[j]) != 0))
            j++;
        if (j == theirs->names.count) {
            append(&result->extra, move);
            continue;
        }
        paired[j] = true;
        if (!differing && ours->nodes[i] != theirs->nodes[j])
            differing = move;
    }
    for (unsigned j = 0; j < theirs->names.count; j++)
        if (!paired[j])
            append(&result->missing, theirs->names.moves[j]);
    return differing;
}

static ct_status compare_at(ct_divide_request request, ct_compare_side subject,
                            ct_compare_side reference, ct_comparison *result, ct_error *error) {
    for (;; request.depth--) {
        ct_division ours, theirs;
        CT_TRY(subject.divide(subject.context, &request, &ours, error));
        request.likely_nodes = ours.total;
        CT_TRY(reference.divide(reference.context, &request, &theirs, error));
        if (!result->path.count) {
            result->nodes = ours.total;
            result->reference_nodes = theirs.total;
        }
        const char *differing = match_moves(&ours, &theirs, result);
        const bool moves_differ = result->missing.count || result->extra.count;
        if (moves_differ || differing)
            result->equal = false;
        /* If both sides play a move that is not legal, there is no position to go on from. */
        ct_move move;
        if (moves_differ || !differing || request.depth == 1 ||
            ct_move_read(&result->position, differing, &move, NULL) != CT_OK)
            return CT_OK;
        ct_play(&result->position, move);
        append(&result->path, differing);
    }
}

ct_status ct_compare_sides(const ct_position *root, unsigned depth, bool chess960,
                           ct_compare_side subject, ct_compare_side reference,
                           ct_comparison *result, ct_error *error) {
    *result = (ct_comparison){.equal = true, .nodes = 1, .reference_nodes = 1, .position = *root};
    ct_divide_request request = {.root = root, .path = &result->path, .chess960 = chess960};
    while (result->equal && result->depth < depth) {
        request.depth = ++result->depth;
        CT_TRY(compare_at(request, subject, reference, result, error));
    }
    return CT_OK;
}

static const char *name_of(const ct_backend_spec *backend) {
    return backend->name ? backend->name : "sw";
}

ct_status ct_compare(const ct_position *position, unsigned depth, const ct_compare_options *options,
                     ct_comparison *result, ct_error *error) {
    if (!depth || depth > CT_MAX_PERFT_DEPTH)
        return CT_FAIL(error, CT_BAD_INPUT, "the depth must be from 1 to %d", CT_MAX_PERFT_DEPTH);
    if (!options->engine && options->backend.compact == options->against.compact &&
        !strcmp(name_of(&options->backend), name_of(&options->against)))
        return CT_FAIL(error, CT_BAD_INPUT,
                       "comparing %s with itself checks nothing: name another backend or an engine",
                       name_of(&options->backend));
    CT_TRY(ct_position_validate(position, error));
    const bool chess960 = options->chess960 || ct_needs_chess960(position);
    ct_backend *subject, *other = NULL;
    ct_other_engine engine = {.command = options->engine, .timeout = options->timeout};
    CT_TRY(ct_backend_open(&options->backend, &subject, error));
    ct_status status = options->engine ? ct_other_engine_start(&engine, chess960, error)
                                       : ct_backend_open(&options->against, &other, error);
    if (status == CT_OK)
        status = ct_compare_sides(position, depth, chess960, ct_backend_side(subject),
                                  other ? ct_backend_side(other) : ct_engine_side(&engine), result,
                                  error);
    result->board = ct_backend_figures(ct_backend_is_software(&options->backend) ? other : subject);
    ct_other_engine_stop(&engine);
    ct_backend_close(other);
    ct_backend_close(subject);
    return status;
}
