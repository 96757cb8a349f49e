#include "sets/build/quiet.h"

#include "chess/change.h"
#include "chess/legality.h"
#include "chess/movegen.h"

/* A half is seen from its own side, so the one that moves can always be white. */
static void play_all(const ct_position *position, const ct_move_list *list, ct_quiet_moves *moves) {
    moves->count = list->count;
    for (unsigned i = 0; i < list->count; i++) {
        const ct_move move = list->moves[i];
        ct_position child;
        ct_make_move(position, ct_kind_at(position, ct_move_source(move)), move, &child);
        moves->children[i] = ct_half_of(&child, CT_WHITE);
    }
}

void ct_quiet_steps(const ct_half *half, ct_quiet_moves *steps) {
    const ct_position alone = ct_position_of_halves(half, &(ct_half){0}, CT_WHITE);
    const int king = ct_king_square(&alone, CT_WHITE);
    ct_move_list list;
    ct_generate_between(&alone, ~ct_bit(king), UINT64_MAX, &list);
    for (uint64_t targets = ct_lines_of[king].king & ~ct_half_men(half); targets;)
        list.moves[list.count++] = ct_move_of(king, ct_pop_square(&targets), 0);
    play_all(&alone, &list, steps);
    for (unsigned i = 0; i < list.count; i++) {
        const int source = ct_move_source(list.moves[i]), target = ct_move_target(list.moves[i]);
        steps->ways[i] = ct_bit(source) | ct_between(source, target) | ct_bit(target);
    }
}

/* Whether the king may castle, or has a step onto an attacked square. */
static bool king_takes_thought(const ct_position *position) {
    const int king = ct_king_square(position, CT_WHITE);
    const uint64_t occupied = ct_occupied(position), steps = ct_lines_of[king].king & ~occupied;
    return (ct_slide_along_rank(king, occupied) & position->castling) ||
           (steps && (steps & ct_attacks_through_king(position, CT_WHITE)));
}

/* The pawns whose double step would end beside one of black's. */
static uint64_t may_offer_en_passant(const ct_position *position) {
    const uint64_t passed = ct_pawn_attacks(CT_BLACK, ct_men(position, CT_BLACK, CT_PAWN));
    return (passed & CT_RANK_1 << 16) >> 8 & ct_men(position, CT_WHITE, CT_PAWN);
}

uint64_t ct_quiet_blockers(const ct_entry *entry, ct_quiet_moves *others) {
    const ct_position position = ct_position_of_halves(&entry->back, &entry->front, CT_WHITE);
    const ct_king_safety safety = ct_king_safety_of(&position, CT_WHITE);
    uint64_t men = position.colours[CT_WHITE];
    if (safety.remedies == UINT64_MAX)
        men = safety.pinned | may_offer_en_passant(&position) |
              (king_takes_thought(&position) ? men & position.kinds[CT_KING] : 0);
    others->count = 0;
    if (men) {
        ct_move_list list;
        ct_generate_between(&position, men, ~position.colours[CT_BLACK], &list);
        play_all(&position, &list, others);
    }
    return men | position.colours[CT_BLACK];
}
