/* The public calls: check the arguments, then hand over to the backend's driver. */
#include "backend/driver.h"
#include "base/error.h"
#include "chess/notation.h"
#include "chess/position.h"

ct_status ct_refuse_move(ct_move move, ct_error *error) {
    return CT_FAIL(error, CT_BAD_INPUT, "the move from %s to %s (0x%04x) is not legal here",
                   ct_square_name(ct_move_source(move)), ct_square_name(ct_move_target(move)),
                   move);
}

ct_status ct_refuse_pass(ct_error *error) {
    return CT_FAIL(error, CT_BAD_INPUT, "a side that is in check cannot pass");
}

ct_status ct_keep_moves_after(ct_move after, ct_move_list *list, ct_error *error) {
    if (after == CT_NO_MOVE)
        return CT_OK;
    for (unsigned done = list->count; done; done--)
        if (list->moves[done - 1] == after) {
            list->count -= done;
            memmove(list->moves, list->moves + done, list->count * sizeof(ct_move));
            return CT_OK;
        }
    return ct_refuse_move(after, error);
}

void ct_keep_captures(const ct_position *position, ct_move_list *list) {
    unsigned kept = 0;
    for (unsigned i = 0; i < list->count; i++)
        if (ct_victim(position, list->moves[i]) != CT_NO_KIND)
            list->moves[kept++] = list->moves[i];
    list->count = kept;
}

void ct_backend_close(ct_backend *backend) {
    if (backend)
        backend->driver->close(backend);
}

ct_status ct_backend_load(ct_backend *backend, const ct_position *position, ct_error *error) {
    CT_TRY(ct_position_validate(position, error));
    return backend->driver->load(backend, position, error);
}

ct_status ct_backend_read(ct_backend *backend, ct_position *position, ct_error *error) {
    return backend->driver->read(backend, position, error);
}

ct_status ct_backend_status(ct_backend *backend, ct_board_status *status, ct_error *error) {
    return backend->driver->status(backend, status, error);
}

ct_status ct_backend_next(ct_backend *backend, ct_move after, ct_move *next, ct_error *error) {
    return backend->driver->next(backend, after, next, error);
}

ct_status ct_backend_list(ct_backend *backend, ct_move after, ct_move_list *list, ct_error *error) {
    return backend->driver->list(backend, after, list, error);
}

ct_status ct_backend_list_captures(ct_backend *backend, ct_move_list *list, ct_error *error) {
    return backend->driver->list_captures(backend, list, error);
}

ct_status ct_backend_is_legal(ct_backend *backend, ct_move move, bool *legal, ct_error *error) {
    return backend->driver->is_legal(backend, move, legal, error);
}

ct_status ct_backend_make(ct_backend *backend, ct_move move, ct_undo *undo, ct_error *error) {
    return backend->driver->make(backend, move, undo, error);
}

ct_status ct_backend_pass(ct_backend *backend, ct_undo *undo, ct_error *error) {
    return backend->driver->pass(backend, undo, error);
}

ct_status ct_backend_unmake(ct_backend *backend, ct_undo undo, ct_error *error) {
    return backend->driver->unmake(backend, undo, error);
}

ct_status ct_backend_count(ct_backend *backend, unsigned *moves, ct_error *error) {
    return backend->driver->count(backend, moves, error);
}

ct_status ct_backend_perft(ct_backend *backend, unsigned depth, bool bulk, uint64_t *nodes,
                           ct_error *error) {
    if (depth > CT_MAX_PERFT_DEPTH)
        return CT_FAIL(error, CT_BAD_INPUT, "the depth must be from 0 to %d", CT_MAX_PERFT_DEPTH);
    return backend->driver->perft(backend, depth, bulk, nodes, error);
}

ct_status ct_backend_set_weights(ct_backend *backend, const ct_weights *weights, ct_error *error) {
    return backend->driver->set_weights(backend, weights, error);
}

ct_status ct_backend_evaluate(ct_backend *backend, int *score, ct_error *error) {
    return backend->driver->evaluate(backend, score, error);
}

uint64_t ct_backend_cycles(const ct_backend *backend) {
    return backend->driver->cycles(backend);
}

ct_board_figures ct_backend_figures(const ct_backend *backend) {
    return backend && backend->figures ? backend->figures(backend) : (ct_board_figures){0};
}
