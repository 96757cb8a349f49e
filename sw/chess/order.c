/* The chip's order of moves, as a sort. */
#include "chess/movegen.h"
#include "chess/position.h"

uint32_t ct_move_rank(const ct_position *position, ct_move move) {
    const int victim = ct_victim(position, move);
    int rank = victim == CT_NO_KIND ? CT_QUEEN + 1 : CT_QUEEN - victim;
    rank = rank * 64 + ct_move_target(move);
    rank = rank * 8 + ct_kind_at(position, ct_move_source(move));
    rank = rank * 64 + ct_move_source(move);
    return (uint32_t)(rank * 8 + CT_QUEEN - ct_move_promotion(move));
}

void ct_sort_moves(const ct_position *position, ct_move_list *list) {
    uint64_t sorted[CT_MAX_MOVES];
    for (unsigned i = 0; i < list->count; i++) {
        const uint64_t entry =
            (uint64_t)ct_move_rank(position, list->moves[i]) << 16 | list->moves[i];
        unsigned place = i;
        for (; place && sorted[place - 1] > entry; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = entry;
    }
    for (unsigned i = 0; i < list->count; i++)
        list->moves[i] = (ct_move)sorted[i];
}

void ct_legal_moves(const ct_position *position, ct_move_list *list) {
    ct_generate(position, list);
    ct_sort_moves(position, list);
}
