/* Legal moves from check and pin masks. */
#include "chess/movegen.h"

#include "chess/legality.h"

typedef struct {
    const ct_position *position;
    uint64_t occupied;
    uint64_t pinned;
    int king;
    ct_move *next;
} generator;

static inline void add_moves(generator *gen, int source, uint64_t targets) {
    if (gen->pinned >> source & 1)
        targets &= ct_line_through(gen->king, source);
    while (targets)
        *gen->next++ = ct_move_of(source, ct_pop_square(&targets), 0);
}

static inline void add_pawn_steps(generator *gen, int step, uint64_t targets) {
    while (targets) {
        const int target = ct_pop_square(&targets), source = target - step;
        if ((gen->pinned >> source & 1) && !(ct_line_through(gen->king, source) >> target & 1))
            continue;
        if (ct_bit(target) & (CT_RANK_1 | CT_RANK_8))
            for (int kind = CT_QUEEN; kind >= CT_KNIGHT; kind--)
                *gen->next++ = ct_move_of(source, target, kind);
        else
            *gen->next++ = ct_move_of(source, target, 0);
    }
}

static inline void add_pawn_moves(generator *gen, uint64_t pawns, uint64_t targets) {
    const int us = gen->position->side;
    const int up = us == CT_WHITE ? 8 : -8;
    const uint64_t fourth_rank = us == CT_WHITE ? CT_RANK_1 << 24 : CT_RANK_1 << 32;
    const uint64_t victims = targets & gen->position->colours[!us];
    const uint64_t stepped = ct_forward(us, pawns) & ~gen->occupied;
    add_pawn_steps(gen, up, stepped & targets);
    add_pawn_steps(gen, 2 * up, ct_forward(us, stepped) & ~gen->occupied & fourth_rank & targets);
    add_pawn_steps(gen, up - 1, ct_forward(us, (pawns & ~CT_FILE_A) >> 1) & victims);
    add_pawn_steps(gen, up + 1, ct_forward(us, (pawns & ~CT_FILE_H) << 1) & victims);
}

static inline void add_piece_moves(generator *gen, uint64_t men, uint64_t targets) {
    for (uint64_t knights = men & gen->position->kinds[CT_KNIGHT]; knights;) {
        const int source = ct_pop_square(&knights);
        add_moves(gen, source, ct_lines_of[source].knight & targets);
    }
    for (uint64_t sliders = men & ct_diagonal_movers(gen->position); sliders;) {
        const int source = ct_pop_square(&sliders);
        add_moves(gen, source, ct_bishop_attacks(source, gen->occupied) & targets);
    }
    for (uint64_t sliders = men & ct_straight_movers(gen->position); sliders;) {
        const int source = ct_pop_square(&sliders);
        add_moves(gen, source, ct_rook_attacks(source, gen->occupied) & targets);
    }
}

static inline void add_king_moves(generator *gen, uint64_t targets) {
    const ct_position *position = gen->position;
    const uint64_t ours = position->colours[position->side];
    uint64_t steps = targets & ct_lines_of[gen->king].king & ~ours;
    uint64_t rooks = targets & position->castling & ours & ~gen->pinned;
    if (!steps && !rooks)
        return;
    const uint64_t attacked = ct_attacks_through_king(position, position->side);
    for (steps &= ~attacked; steps;)
        *gen->next++ = ct_move_of(gen->king, ct_pop_square(&steps), 0);
    while (rooks) {
        const int rook = ct_pop_square(&rooks);
        const ct_castling_path path = ct_castling_path_of(gen->king, rook);
        if (!(gen->occupied & path.must_be_empty) && !(attacked & path.must_be_safe))
            *gen->next++ = ct_move_of(gen->king, rook, 0);
    }
}

void ct_generate_between(const ct_position *position, uint64_t sources, uint64_t targets,
                         ct_move_list *list) {
    const int us = position->side, king = ct_king_square(position, us);
    const ct_king_safety safety = ct_king_safety_of(position, us);
    generator gen = {position, ct_occupied(position), safety.pinned, king, list->moves};
    const uint64_t men = sources & position->colours[us];
    const uint64_t safe = targets & ~position->colours[us] & safety.remedies;

    add_pawn_moves(&gen, men & position->kinds[CT_PAWN], safe);
    add_piece_moves(&gen, men, safe);
    if (position->en_passant != CT_NO_SQUARE && (targets >> position->en_passant & 1))
        for (uint64_t pawns = men & ct_en_passant_capturers(position, position->en_passant); pawns;)
            *gen.next++ = ct_move_of(ct_pop_square(&pawns), position->en_passant, 0);
    if (men >> king & 1)
        add_king_moves(&gen, targets);
    list->count = (unsigned)(gen.next - list->moves);
}

void ct_generate(const ct_position *position, ct_move_list *list) {
    ct_generate_between(position, ~UINT64_C(0), ~UINT64_C(0), list);
}

bool ct_is_legal(const ct_position *position, ct_move move) {
    ct_move_list list;
    ct_generate_between(position, ct_bit(ct_move_source(move)), ct_bit(ct_move_target(move)),
                        &list);
    for (unsigned i = 0; i < list.count; i++)
        if (list.moves[i] == move)
            return true;
    return false;
}
