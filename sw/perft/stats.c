#include "perft/stats.h"

#include "base/error.h"
#include "chess/movegen.h"
#include "chess/position.h"

/* Names the moves by what stands on their squares; it judges none of them. */
static void sort_moves(const ct_position *position, const ct_move_list *list,
                       ct_perft_counts *counts) {
    const uint64_t victims = position->colours[!position->side];
    counts->nodes += list->count;
    for (unsigned i = 0; i < list->count; i++) {
        const ct_move move = list->moves[i];
        const bool en_passant = ct_is_en_passant(position, move);
        counts->captures += en_passant + (victims >> ct_move_target(move) & 1);
        counts->en_passant += en_passant;
        counts->castles += ct_is_castling(position, move);
        counts->promotions += ct_move_promotion(move) != 0;
    }
}

void ct_software_stats(const ct_position *position, unsigned depth, ct_perft_counts *counts) {
    ct_move_list list, replies;
    ct_generate(position, &list);
    if (depth == 1)
        sort_moves(position, &list, counts);
    for (unsigned i = 0; i < list.count; i++) {
        ct_position child = *position;
        ct_play(&child, list.moves[i]);
        if (depth > 1) {
            ct_software_stats(&child, depth - 1, counts);
        } else if (ct_in_check(&child)) {
            ct_generate(&child, &replies);
            counts->checks++;
            counts->mates += !replies.count;
        }
    }
}

static ct_status add_status(ct_backend *backend, ct_perft_counts *counts, ct_error *error) {
    ct_board_status status;
    CT_TRY(ct_backend_status(backend, &status, error));
    counts->checks += status.check;
    counts->mates += status.mate;
    return CT_OK;
}

ct_status ct_backend_stats(ct_backend *backend, unsigned depth, ct_perft_counts *counts,
                           ct_error *error) {
    ct_move_list list;
    CT_TRY(ct_backend_list(backend, CT_NO_MOVE, &list, error));
    if (depth == 1) {
        ct_position position;
        CT_TRY(ct_backend_read(backend, &position, error));
        sort_moves(&position, &list, counts);
    }
    for (unsigned i = 0; i < list.count; i++) {
        ct_undo undo;
        CT_TRY(ct_backend_make(backend, list.moves[i], &undo, error));
        CT_TRY(depth > 1 ? ct_backend_stats(backend, depth - 1, counts, error)
                         : add_status(backend, counts, error));
        CT_TRY(ct_backend_unmake(backend, undo, error));
    }
    return CT_OK;
}
