#include "regress/walk_reference.h"

#include "chess/position.h"

#include <stdlib.h>

enum { STEP_BITS = 16, STEPS_IN_A_WORD = 4 };

static void enter(ct_walk_reference *walk, const ct_position *position) {
    ct_walk_ply *ply = &walk->path[walk->plies++];
    if (walk->plies > walk->deepest)
        walk->deepest = walk->plies;
    ply->position = *position;
    ply->steps_given = 0;
    ct_legal_moves(position, &ply->moves);
}

static ct_step_kind kind_of(const ct_position *position, ct_move move, bool allows_en_passant) {
    if (ct_kind_at(position, ct_move_source(move)) == CT_PAWN &&
        abs(ct_move_source(move) - ct_move_target(move)) == 16)
        return allows_en_passant ? CT_STEP_ALLOWS_EN_PASSANT : CT_STEP_DOUBLE;
    return ct_move_promotion(move) ? CT_STEP_PROMOTION : CT_STEP_PLAIN;
}

/* 0 after the last. */
static uint64_t next_step(ct_walk_reference *walk, unsigned depth, int slot,
                          ct_coverage *coverage) {
    for (; walk->plies; walk->plies--) {
        ct_walk_ply *ply = &walk->path[walk->plies - 1];
        const unsigned place = ply->steps_given++;
        if (place && place >= ply->moves.count)
            continue;
        ct_cover(coverage, CT_COVER_WALK_PLY, (int)walk->plies, 0, 0);
        if (!ply->moves.count) {
            ct_cover(coverage, CT_COVER_WALK_STEP, CT_STEP_NO_MOVE, slot, 0);
            return 1U << CHIP_STEP_FINAL;
        }
        const ct_move move = ply->moves.moves[place];
        ct_position child = ply->position;
        ct_play(&child, move);
        const bool allows = child.en_passant != CT_NO_SQUARE;
        ct_cover(coverage, CT_COVER_WALK_STEP, (int)kind_of(&ply->position, move, allows), slot, 0);
        if (walk->plies < depth)
            enter(walk, &child);
        return move | (allows ? CHIP_STEP_ALLOWS_EN_PASSANT << CHIP_MOVE_PROMOTION : 0U) |
               (unsigned)(place + 1 == ply->moves.count) << CHIP_STEP_FINAL;
    }
    return 0;
}

ct_response ct_expect_walk(ct_walk_reference *walk, const ct_position *root,
                           const ct_exchange *exchange, ct_coverage *coverage) {
    const unsigned depth = (unsigned)ct_operand(exchange);
    if (!exchange->index) {
        walk->plies = walk->deepest = 0;
        if (depth)
            enter(walk, root);
    }
    /* A stopped walk may end after any step. */
    const bool cut_short = ct_was_cut_short(exchange) && exchange->given.last;
    ct_response expected = {.code = cut_short ? CHIP_RSP_STOPPED : CHIP_RSP_OK};
    for (int slot = 0; slot < STEPS_IN_A_WORD && !expected.last; slot++) {
        const bool ends = cut_short && (slot == STEPS_IN_A_WORD - 1 ||
                                        !(exchange->given.data >> STEP_BITS * slot));
        const uint64_t step = ends ? 0 : next_step(walk, depth, slot, coverage);
        expected.data |= step << STEP_BITS * slot;
        expected.last = !step;
        if (!step)
            ct_cover(coverage, CT_COVER_WALK_END, slot, cut_short, 0);
        if (!step && !cut_short)
            ct_cover(coverage, CT_COVER_WALK_FINISHED, ct_cover_depths(walk->deepest), 0, 0);
    }
    return expected;
}
