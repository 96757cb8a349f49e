/* A backend as one side of a comparison. */
#include "compare/side.h"

#include "base/error.h"

#include <string.h>

static ct_status list_by_name(ct_backend *backend, bool chess960, ct_move_list *list,
                              ct_move_texts *names, ct_error *error) {
    ct_position position;
    CT_TRY(ct_backend_read(backend, &position, error));
    CT_TRY(ct_backend_list(backend, CT_NO_MOVE, list, error));
    names->count = list->count;
    for (unsigned i = 0; i < list->count; i++)
        ct_move_uci(&position, list->moves[i], chess960, names->moves[i]);
    return CT_OK;
}

static ct_status play_by_name(ct_backend *backend, bool chess960, const char *name,
                              ct_error *error) {
    ct_move_list list;
    ct_move_texts names;
    ct_undo undo;
    CT_TRY(list_by_name(backend, chess960, &list, &names, error));
    for (unsigned i = 0; i < names.count; i++)
        if (!strcmp(names.moves[i], name))
            return ct_backend_make(backend, list.moves[i], &undo, error);
    return CT_FAIL(error, CT_DIFFERENCE, "the backend listed %s once, and now does not", name);
}

static ct_status divide(void *context, const ct_divide_request *request, ct_division *division,
                        ct_error *error) {
    ct_backend *backend = context;
    CT_TRY(ct_backend_load(backend, request->root, error));
    for (unsigned ply = 0; ply < request->path->count; ply++)
        CT_TRY(play_by_name(backend, request->chess960, request->path->moves[ply], error));

    ct_move_list list;
    CT_TRY(list_by_name(backend, request->chess960, &list, &division->names, error));
    division->total = 0;
    for (unsigned i = 0; i < list.count; i++) {
        division->nodes[i] = 1;
        if (request->depth > 1) {
            ct_undo undo;
            CT_TRY(ct_backend_make(backend, list.moves[i], &undo, error));
            CT_TRY(ct_backend_perft(backend, request->depth - 1, true, &division->nodes[i], error));
            CT_TRY(ct_backend_unmake(backend, undo, error));
        }
        division->total += division->nodes[i];
    }
    return CT_OK;
}

ct_compare_side ct_backend_side(ct_backend *backend) {
    return (ct_compare_side){divide, backend};
}
