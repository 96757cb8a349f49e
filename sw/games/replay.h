/* Playing through games quickly: ordinary moves without a branch, and ct_play() for the rest. */
#ifndef CT_GAMES_REPLAY_H
#define CT_GAMES_REPLAY_H

#include "chess/position.h"

/* Compiles a function twice, for processors with and without the newer bit instructions. */
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12
#define CT_HOT_LOOP __attribute__((target_clones("arch=x86-64-v3", "default"), flatten))
#else
#define CT_HOT_LOOP
#endif

/* `kind` is the man that moves. `after` may be `before`. */
static inline void ct_advance(const ct_position *before, int kind, ct_move move,
                              ct_position *after) {
    const int us = before->side, target = ct_move_target(move);
    const uint64_t from = ct_bit(ct_move_source(move)), to = ct_bit(target);
    const uint64_t ours = before->colours[us], theirs = before->colours[!us];
    const uint64_t beside = (to & ~CT_FILE_A) >> 1 | (to & ~CT_FILE_H) << 1;
    const bool allows_en_passant =
        ((ct_move_source(move) ^ target) == 16) & ((beside & theirs & before->kinds[CT_PAWN]) != 0);
    if (((kind == CT_PAWN) & (allows_en_passant | (target == before->en_passant))) |
        ((ours & to) != 0) | (ct_move_promotion(move) != 0)) {
        *after = *before;
        ct_play(after, move);
        return;
    }
    const uint64_t moved = before->kinds[kind];
#pragma GCC unroll 6
    for (int each = CT_PAWN; each <= CT_KING; each++)
        after->kinds[each] = before->kinds[each] & ~to;
    after->kinds[kind] = (moved ^ from) | to;
    after->colours[us] = ours ^ from ^ to;
    after->colours[!us] = theirs & ~to;
    after->castling = before->castling & ~(from | to | (ours & -(uint64_t)(kind == CT_KING)));
    after->side = (uint8_t)!us;
    after->en_passant = CT_NO_SQUARE;
}

static inline void ct_replay(ct_position *position, ct_move move) {
    const int kind = ct_kind_at(position, ct_move_source(move));
    /* Only a damaged file moves from an empty square. */
    ct_advance(position, kind < CT_NO_KIND ? kind : CT_PAWN, move, position);
}

/* Whether the side that has just moved left its king attacked. */
static inline bool ct_king_hangs(const ct_position *after) {
    const int mover = !after->side, king = ct_king_square(after, mover);
    const ct_square_lines *lines = &ct_lines_of[king];
    const uint64_t enemy = after->colours[!mover], occupied = ct_occupied(after);
    const uint64_t attackers = (ct_pawn_attacks(mover, ct_bit(king)) & after->kinds[CT_PAWN]) |
                               (lines->knight & after->kinds[CT_KNIGHT]) |
                               (lines->king & after->kinds[CT_KING]) |
                               (ct_bishop_attacks(king, occupied) & ct_diagonal_movers(after)) |
                               (ct_rook_attacks(king, occupied) & ct_straight_movers(after));
    return (attackers & enemy) != 0;
}

/* What any piece attacks from `square`, without a branch on its kind. None for a pawn. */
static inline uint64_t ct_reach(int kind, int square, uint64_t occupied) {
    const uint64_t diagonal = ct_bishop_attacks(square, occupied);
    const uint64_t straight = ct_rook_attacks(square, occupied);
    const uint64_t by_kind[] = {0,        ct_lines_of[square].knight, diagonal,
                                straight, diagonal | straight,        ct_lines_of[square].king};
    return by_kind[kind];
}

#endif
