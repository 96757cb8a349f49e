/* Follows a difference between two move generators down to the position where it starts. */
#include "base/error.h"
#include "chess/position.h"
#include "perft/uci_client.h"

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

static ct_status compare_at(ct_question question, ct_witness subject, ct_witness reference,
                            ct_comparison *result, ct_error *error) {
    for (;; question.depth--) {
        ct_division ours, theirs;
        CT_TRY(subject.divide(subject.context, &question, &ours, error));
        question.likely_nodes = ours.total;
        CT_TRY(reference.divide(reference.context, &question, &theirs, error));
        if (!result->path.count) {
            result->nodes = ours.total;
            result->reference_nodes = theirs.total;
        }
        const char *differing = match_moves(&ours, &theirs, result);
        const bool moves_differ = result->missing.count || result->extra.count;
        if (moves_differ || differing || ours.total != theirs.total)
            result->equal = false;
        /* If both sides play a move that is not legal, there is no position to go on from. */
        ct_move move;
        if (moves_differ || !differing || question.depth == 1 ||
            ct_move_read(&result->position, differing, &move, NULL) != CT_OK)
            return CT_OK;
        ct_play(&result->position, move);
        append(&result->path, differing);
    }
}

ct_status ct_compare_witnesses(const ct_position *root, unsigned depth, bool chess960,
                               ct_witness subject, ct_witness reference, ct_comparison *result,
                               ct_error *error) {
    *result = (ct_comparison){.equal = true, .nodes = 1, .reference_nodes = 1, .position = *root};
    ct_question question = {.root = root, .path = &result->path, .chess960 = chess960};
    while (result->equal && result->depth < depth) {
        question.depth = ++result->depth;
        CT_TRY(compare_at(question, subject, reference, result, error));
    }
    return CT_OK;
}

ct_status ct_compare(const ct_position *position, unsigned depth, const ct_compare_options *options,
                     ct_comparison *result, ct_error *error) {
    if (depth > CT_MAX_PERFT_DEPTH)
        return CT_FAIL(error, CT_BAD_INPUT, "the depth must be from 0 to %d", CT_MAX_PERFT_DEPTH);
    CT_TRY(ct_position_validate(position, error));
    const bool chess960 = options->chess960 || ct_needs_chess960(position);
    ct_backend *subject, *other = NULL;
    ct_uci_client *engine = NULL;
    CT_TRY(ct_backend_open(&options->backend, &subject, error));
    ct_status status = options->engine ? ct_uci_client_open(options->engine, options->timeout,
                                                            chess960, &engine, error)
                                       : ct_backend_open(&options->against, &other, error);
    if (status == CT_OK)
        status = ct_compare_witnesses(position, depth, chess960, ct_backend_witness(subject),
                                      engine ? ct_uci_witness(engine) : ct_backend_witness(other),
                                      result, error);
    ct_uci_client_close(engine);
    ct_backend_close(other);
    ct_backend_close(subject);
    return status;
}
