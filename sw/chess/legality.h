/* What makes a move legal, for the generator and for the vector perft. `us` is the side to move. */
#ifndef CT_CHESS_LEGALITY_H
#define CT_CHESS_LEGALITY_H

#include "chess/position.h"

typedef struct {
    uint64_t pinned;
    uint64_t remedies; /* where a man other than the king must land to leave no check */
} ct_king_safety;

static inline ct_king_safety ct_king_safety_of(const ct_position *position, int us) {
    const int king = ct_king_square(position, us);
    const ct_square_lines *lines = &ct_lines_of[king];
    const uint64_t ours = position->colours[us], theirs = position->colours[!us];
    uint64_t snipers =
        theirs & (((lines->diagonal | lines->antidiagonal) & ct_diagonal_movers(position)) |
                  ((lines->file | lines->rank) & ct_straight_movers(position)));
    const uint64_t close =
        theirs & ((ct_pawn_attacks(us, ct_bit(king)) & position->kinds[CT_PAWN]) |
                  (lines->knight & position->kinds[CT_KNIGHT]));
    ct_king_safety safety = {0, !close ? ~UINT64_C(0) : close & (close - 1) ? 0 : close};
    while (snipers) {
        const int sniper = ct_pop_square(&snipers);
        const uint64_t path = ct_between(king, sniper), shield = path & (ours | theirs);
        safety.remedies &= shield ? ~UINT64_C(0) : path | ct_bit(sniper);
        safety.pinned |= shield & (shield - 1) ? 0 : shield & ours;
    }
    return safety;
}

/* What the other side attacks once our king is lifted. */
static inline uint64_t ct_attacks_through_king(const ct_position *position, int us) {
    const uint64_t theirs = position->colours[!us];
    const uint64_t occupied = ct_occupied(position) ^ ct_men(position, us, CT_KING);
    uint64_t attacked = ct_pawn_attacks(!us, theirs & position->kinds[CT_PAWN]) |
                        ct_lines_of[ct_king_square(position, !us)].king;
    for (uint64_t men = theirs & position->kinds[CT_KNIGHT]; men;)
        attacked |= ct_lines_of[ct_pop_square(&men)].knight;
    for (uint64_t men = theirs & ct_diagonal_movers(position); men;)
        attacked |= ct_bishop_attacks(ct_pop_square(&men), occupied);
    for (uint64_t men = theirs & ct_straight_movers(position); men;)
        attacked |= ct_rook_attacks(ct_pop_square(&men), occupied);
    return attacked;
}

/* Castling also needs a rook that is not pinned: in Chess960 it may shield the king's goal. */
typedef struct {
    uint64_t rook, must_be_empty, must_be_safe;
} ct_castling_path;

static inline ct_castling_path ct_castling_path_of(int king, int rook) {
    const uint64_t walk = ct_span(king, ct_castled_king(king, rook));
    const uint64_t both = walk | ct_span(rook, ct_castled_rook(king, rook));
    return (ct_castling_path){ct_bit(rook), both & ~ct_bit(king) & ~ct_bit(rook), walk};
}

#endif
