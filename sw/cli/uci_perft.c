/* `go perft`, with Stockfish's answer. */
#include "chiptest/perft.h"
#include "cli/uci.h"

#include <inttypes.h>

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
    CT_TRY(uci_revive_backend(session, error));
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
