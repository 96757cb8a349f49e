/* The probe: a target transmits as every kind of man at once, and each of ours listens for its
 * own kind. REACH has already settled whether the target answers a check. */
#include "csim/model/rules.h"

static plane piece_sources(const model_geometry *geometry, const model_board *board,
                           const plane held[AXES], unsigned target) {
    const plane pinned = held[AXIS_FILE] | held[AXIS_RANK];
    plane sources = geometry->from[target].knight & board->of_kind[CHIP_KIND_KNIGHT] & ~pinned;
#pragma GCC unroll 4
    for (model_axis axis = AXIS_FILE; axis < AXES; axis++)
        sources |= axis_signal(geometry, target, axis, board->occupied) &
                   sliders_along(board, axis) & ~held[axis];
    return sources;
}

/* The target looks back as a pawn of the other colour would look ahead. */
static plane pawn_sources(const model_board *board, const plane held[AXES], unsigned target,
                          bool captures) {
    const bool backwards = !board->black;
    const plane start = square_plane(target);
    plane places;
    if (captures) {
        places = (pawn_strikes(backwards, AXIS_DIAG, start) & ~held[AXIS_DIAG]) |
                 (pawn_strikes(backwards, AXIS_ANTI, start) & ~held[AXIS_ANTI]);
    } else {
        const plane one_back = step_ahead(backwards, start);
        const plane two_back = step_ahead(backwards, one_back & ~board->occupied) &
                               rank_plane(own_rank(board->black, 1));
        places = (one_back | two_back) & ~held[AXIS_FILE];
    }
    return places & board->of_kind[CHIP_KIND_PAWN];
}

plane ct_model_sources(const model_geometry *geometry, const model_board *board,
                       const model_targets *targets, unsigned target, bool captures) {
    const plane *held = targets->held.along;
    if (captures && is_special(board, target, captures))
        return holds(targets->en_passant, target)
                   ? board->ours & pawn_sources(board, held, target, true)
                   : 0;
    plane sources = holds(targets->of_king, target) ? board->of_kind[CHIP_KIND_KING] : 0;
    if (holds(targets->of_men, target))
        sources |= piece_sources(geometry, board, held, target) |
                   pawn_sources(board, held, target, captures);
    return sources & board->ours;
}
