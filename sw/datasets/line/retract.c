/* Boards are guessed generously, and the forward rules judge each guess. */
#include "datasets/line/retract.h"

#include "chess/movegen.h"
#include "chess/position.h"

typedef struct {
    const ct_position *after;
    const ct_retraction *asked;
    int us; /* who moved */
} retractor;

static void judge(const retractor *self, const ct_position *before, ct_move move) {
    if (ct_position_validate(before, NULL) != CT_OK || !ct_is_legal(before, move))
        return;
    ct_position played = *before;
    ct_play(&played, move);
    if (ct_position_equal(&played, self->after))
        self->asked->take(self->asked->context, before, move);
}

/* Tries the board with each set of rights that the move can have lost, and each en passant square
 * that it can have used or let go. */
static void try_board(const retractor *self, ct_position before, ct_move move) {
    const int us = self->us, source = ct_move_source(move);
    const uint64_t royal = before.kinds[CT_KING] >> source & 1 ? before.colours[us] : 0;
    const uint64_t lost = self->asked->castling & before.kinds[CT_ROOK] &
                          (royal | ct_bit(source) | ct_bit(ct_move_target(move)));
    const uint64_t passed_squares = ct_forward(us, ct_men(&before, !us, CT_PAWN)) &
                                    ct_pawn_attacks(us, ct_men(&before, us, CT_PAWN)) &
                                    (us == CT_WHITE ? CT_RANK_1 << 40 : CT_RANK_1 << 16);
    before.side = (uint8_t)us;
    uint64_t rights = 0;
    do {
        before.castling = self->after->castling | rights;
        before.en_passant = CT_NO_SQUARE;
        judge(self, &before, move);
        for (uint64_t left = passed_squares; left;) {
            before.en_passant = (uint8_t)ct_pop_square(&left);
            judge(self, &before, move);
        }
        rights = (rights - lost) & lost;
    } while (rights);
}

/* `lifted` lacks the man that arrived. */
static void try_sources(const retractor *self, const ct_position *lifted, int mover,
                        uint64_t sources, int target, int promotion) {
    for (sources &= ~ct_occupied(lifted); sources;) {
        const int source = ct_pop_square(&sources);
        ct_position before = *lifted;
        ct_toggle_man(&before, self->us, mover, source);
        try_board(self, before, ct_move_of(source, target, promotion));
    }
}

static void try_captures(const retractor *self, const ct_position *lifted, int mover,
                         uint64_t sources, int target, int promotion) {
    for (uint64_t victims = self->asked->victims; victims;) {
        ct_position with_victim = *lifted;
        ct_toggle_man(&with_victim, !self->us, ct_pop_square(&victims), target);
        try_sources(self, &with_victim, mover, sources, target, promotion);
    }
}

static void retract_pawn(const retractor *self, const ct_position *lifted, int target,
                         int promotion) {
    const int them = !self->us;
    const uint64_t behind = ct_forward(them, ct_bit(target));
    const uint64_t takers = ct_pawn_attacks(them, ct_bit(target));
    try_sources(self, lifted, CT_PAWN, behind | ct_forward(them, behind), target, promotion);
    try_captures(self, lifted, CT_PAWN, takers, target, promotion);
    if (target / 8 == (them == CT_BLACK ? 5 : 2) && (self->asked->victims >> CT_PAWN & 1) &&
        !(behind & ct_occupied(lifted))) {
        ct_position with_victim = *lifted;
        ct_toggle_man(&with_victim, them, CT_PAWN, target ^ 8);
        try_sources(self, &with_victim, CT_PAWN, takers, target, 0);
    }
}

/* In Chess960 the king can have come from any square of its rank. */
static void retract_castling(const retractor *self) {
    const int us = self->us, king = ct_king_square(self->after, us);
    const int rook = king % 8 == 6 ? king - 1 : king + 1;
    const uint64_t rank = ct_home_rank(us);
    if (!(rank >> king & 1) || (king % 8 != 6 && king % 8 != 2) ||
        !(ct_men(self->after, us, CT_ROOK) >> rook & 1))
        return;
    ct_position lifted = *self->after;
    ct_toggle_man(&lifted, us, CT_KING, king);
    ct_toggle_man(&lifted, us, CT_ROOK, rook);
    for (uint64_t homes = self->asked->castling & rank & ~ct_occupied(&lifted); homes;) {
        const int home = ct_pop_square(&homes);
        ct_position with_rook = lifted;
        ct_toggle_man(&with_rook, us, CT_ROOK, home);
        try_sources(self, &with_rook, CT_KING, rank, home, 0);
    }
}

void ct_retract(const ct_position *after, const ct_retraction *retraction) {
    const retractor self = {after, retraction, !after->side};
    for (uint64_t men = after->colours[self.us]; men;) {
        const int target = ct_pop_square(&men), kind = ct_kind_at(after, target);
        ct_position lifted = *after;
        ct_toggle_man(&lifted, self.us, kind, target);
        if (kind == CT_PAWN) {
            retract_pawn(&self, &lifted, target, 0);
            continue;
        }
        const uint64_t sources = ct_piece_attacks(kind, target, ct_occupied(after));
        try_sources(&self, &lifted, kind, sources, target, 0);
        try_captures(&self, &lifted, kind, sources, target, 0);
        if (retraction->promotion && kind != CT_KING && (ct_home_rank(!self.us) >> target & 1))
            retract_pawn(&self, &lifted, target, kind);
    }
    retract_castling(&self);
}
