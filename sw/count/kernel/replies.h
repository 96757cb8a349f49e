/* Counts white's replies to all of black's moves in a group, without playing most of them.
 *
 * A move's replies are white's moves after a pass, plus the weight of its source, less that of its
 * target, plus the king's moves that no man then attacks. One move is tried in all the positions
 * at once. Where a flag says that this sum may be wrong, the child goes to the batch. */
#ifndef CT_COUNT_KERNEL_REPLIES_H
#define CT_COUNT_KERNEL_REPLIES_H

#include "count/kernel/en_passant.h"
#include "count/kernel/hard_moves.h"

/* Keeps a move's difference from the pass, which is less than this either way, within a byte. */
enum { BIAS = 128 };

typedef struct {
    lanes differences;
    wide_counts moves; /* those that the differences stand for */
    uint64_t en_passant;
    hard_move *hard, *next_hard;
} totals;

/* One of black's men, in the positions where it stands on `source`. */
typedef struct {
    int source, man;
    bytes here;
    bytes gain;       /* what white gains by its leaving, with the bias */
    bytes troubles;   /* the flags of a target that make the move hard */
    bytes hard;       /* not 0 where every move is */
    bytes unattacked; /* the marks that no other man attacks */
    bytes moves;      /* those that need not be played */
} black_man;

CT_INLINE void note_hard(totals *sum, uint64_t where, int source, int target, int arrival) {
    *sum->next_hard = (hard_move){where, (uint8_t)source, (uint8_t)target, (uint8_t)arrival};
    sum->next_hard += where != 0;
}

CT_INLINE bytes pin_cost(const study *self, int square, int man) {
    const int slides = man & PAWN ? 0 : man;
    return (slides & BISHOP ? self->pins[DIAGONAL][square] : every_byte(0)) |
           (slides & ROOK ? self->pins[STRAIGHT][square] : every_byte(0));
}

CT_INLINE black_man lift(const study *self, int source, int man) {
    const king_state *king = &self->king;
    const int slides = man & PAWN ? 0 : man;
    const bytes flags = king->flags[source];
    const bytes others = king->attacked_twice | (king->attacked & ~marks_from(king, source, man));
    return (black_man){.source = source,
                       .man = man,
                       .here = is_man(&self->at, source, man) & self->calm,
                       .gain = self->white.weights[source] + pin_cost(self, source, man) + BIAS,
                       .troubles =
                           (has_bits(flags, CHANGES) & ENTANGLED) |
                           (has_bits(flags, ENTANGLED) & (uint8_t)(CHANGES | slides * PINS)) |
                           (uint8_t)(HARD | slides * CHECKS),
                       .hard = flags & HARD,
                       .unattacked = ~others};
}

CT_INLINE void put_down(const study *self, totals *sum, const black_man *lifted) {
    add_widely(&sum->moves, lifted->moves);
    if (sum->next_hard >= sum->hard + HARD_FULL) {
        play_hard_moves(self, sum->hard, sum->next_hard);
        sum->next_hard = sum->hard;
    }
}

/* Returns the positions where the move is legal, but must be played. */
CT_INLINE uint64_t weigh_move(const study *self, totals *sum, black_man *mover, int target,
                              bytes legal) {
    const king_state *king = &self->king;
    const bytes easy = legal & is_zero((king->flags[target] & mover->troubles) | mover->hard);
    const bytes king_moves = (king->open | king->zone->steps[target]) & mover->unattacked &
                             ~marks_from(king, target, mover->man);
    const bytes loss = self->white.weights[target] + pin_cost(self, target, mover->man);
    sum->differences += sum_bytes((mover->gain - loss + count_bytes(king_moves)) & easy);
    mover->moves -= easy;
    return bits_of(legal ^ easy);
}

CT_INLINE void try_move(const study *self, totals *sum, black_man *mover, int target, bytes legal) {
    note_hard(sum, weigh_move(self, sum, mover, target, legal), mover->source, target, mover->man);
}

/* The weights of a source and a target overlap where one white man sees both, which is only along
 * the move's own line. A slider behind the mover follows it a square for each step. This gives the
 * mover as it is for moves in one way, but for those steps. */
CT_INLINE black_man facing(const study *self, const black_man *lifted, int way) {
    const grid *at = &self->at;
    const int source = lifted->source;
    black_man mover = *lifted;
    mover.here &= unbarred(self, source, 1 << way / 2);
    mover.gain -= moves_across(self->white.views[source], way / 2) & LENGTH;
    if (way / 2 == FILES) {
        /* A pawn's steps are not a ray, so moves in front of one are played. */
        const uint64_t leap = ct_bit(source) >> 16 & CT_RANK_1 << 8;
        for (uint64_t pawns = (ct_bit(source) >> 8 | leap) & at->white.pawns; pawns;)
            mover.hard |= is_man(at, ct_pop_square(&pawns), WHITE | PAWN);
    } else if (family_of(way) == DIAGONAL && way & 1 &&
               stepped_once(ct_bit(source), way) & at->white.pawns) {
        /* The pawn that it takes could have taken it, which both weights have counted. */
        mover.gain +=
            is_man(at, source + step_of(way), WHITE | PAWN) & every_byte(source >= 56 ? 4 : 1);
    }
    return mover;
}

CT_INLINE bytes follower(const study *self, int source, int way) {
    return slider_comes(self->white.views[source][way ^ 1]);
}

CT_INLINE void try_slides(const study *self, totals *sum, black_man *lifted, int way) {
    const int source = lifted->source;
    const uint64_t targets = self->targets[lifted->man - BISHOP][source] & ray_of(source, way);
    if (!targets)
        return;
    black_man mover = facing(self, lifted, way);
    const bytes followed = follower(self, source, way);
    mover.unattacked &= ~marks_along(&self->king, &self->at, source, way ^ 1);
    if (line_of(source, way / 2) >> self->at.king & 1)
        mover.gain -= pin_cost(self, source, mover.man); /* it keeps its pin */
    const int end = farthest(targets, way);
    for (int target = source; target != end;) {
        target += step_of(way);
        mover.gain -= followed;
        try_move(self, sum, &mover, target, mover.here & not_black(&self->at, target));
        mover.here &= self->at.empty[target];
    }
    lifted->moves = mover.moves;
}

CT_INLINE void try_sliders(const study *self, totals *sum, uint64_t sources, int man) {
    while (sources) {
        black_man lifted = lift(self, ct_pop_square(&sources), man);
#pragma GCC unroll 8
        for (int way = 0; way < WAYS; way++)
            if (man >> family_of(way) & 1)
                try_slides(self, sum, &lifted, way);
        put_down(self, sum, &lifted);
    }
}

CT_INLINE void try_knights(const study *self, totals *sum) {
    const grid *at = &self->at;
    for (uint64_t sources = at->black.knights; sources;) {
        black_man knight = lift(self, ct_pop_square(&sources), KNIGHT);
        const bytes unpinned = knight.here & unbarred(self, knight.source, EVERY_AXIS);
        const uint64_t jumps = ct_lines_of[knight.source].knight & ~at->always_black;
        for (uint64_t targets = jumps; targets;) {
            const int target = ct_pop_square(&targets);
            const bytes legal = unpinned & not_black(at, target);
            if (__builtin_expect(ct_lines_of[at->king].knight >> target & 1, 0))
                note_hard(sum, bits_of(legal), knight.source, target, KNIGHT);
            else
                try_move(self, sum, &knight, target, legal);
        }
        put_down(self, sum, &knight);
    }
}

CT_INLINE void try_pawn_move(const study *self, totals *sum, black_man *pawn, int target,
                             bytes legal) {
    const uint64_t checks = ct_pawn_attacks(CT_WHITE, ct_bit(self->at.king));
    if (__builtin_expect(!((checks | CT_RANK_1) >> target & 1), 1)) {
        try_move(self, sum, pawn, target, legal);
        return;
    }
    const uint64_t where = bits_of(legal);
    note_hard(sum, where, pawn->source, target, target < 8 ? QUEEN : PAWN);
    if (target < 8) {
        note_hard(sum, where, pawn->source, target, ROOK);
        note_hard(sum, where, pawn->source, target, BISHOP);
        note_hard(sum, where, pawn->source, target, KNIGHT);
    }
}

CT_INLINE void try_pawn_way(const study *self, totals *sum, black_man *lifted, int way) {
    const grid *at = &self->at;
    const int source = lifted->source, target = source + step_of(way);
    const bool push = step_of(way) == SOUTH;
    if (!(stepped_once(ct_bit(source), way) & (push ? ~at->always_occupied : at->white.all)))
        return;
    black_man pawn = facing(self, lifted, way);
    const bytes followed = follower(self, source, way);
    const bytes legal = pawn.here & (push ? at->empty[target] : is_white(at, target));
    pawn.gain -= followed;
    try_pawn_move(self, sum, &pawn, target, legal);
    if (push && source >= 48 && !(at->always_occupied >> (target - 8) & 1)) {
        pawn.gain -= followed;
        try_pawn_move(self, sum, &pawn, target - 8, legal & at->empty[target - 8]);
        sum->en_passant += count_en_passant(self, target - 8, legal & at->empty[target - 8]);
    }
    lifted->moves = pawn.moves;
}

CT_INLINE void try_pawns(const study *self, totals *sum) {
    for (uint64_t sources = self->at.black.pawns; sources;) {
        black_man pawn = lift(self, ct_pop_square(&sources), PAWN);
#pragma GCC unroll 3
        for (int axis = RISING; axis <= FILES; axis++)
            try_pawn_way(self, sum, &pawn, 2 * axis + 1);
        put_down(self, sum, &pawn);
    }
}

/* Far from white's king, and on a rank without white's sliders, castling is the rook's move with
 * the weights of the king's. Returns the positions where it must be played. */
CT_INLINE uint64_t weigh_castling(const study *self, totals *sum, int king, int rook, bytes legal) {
    const grid *at = &self->at;
    const int king_goal = ct_castled_king(king, rook), rook_goal = ct_castled_rook(king, rook);
    const uint64_t goals = ct_bit(king_goal) | ct_bit(rook_goal);
    if (at->king >= 40 || at->white.sliders[STRAIGHT] & CT_RANK_8 ||
        goals & (ct_bit(king) | ~self->targets[ROOK - BISHOP][rook]))
        return bits_of(legal);
    black_man mover = lift(self, rook, ROOK);
    mover.gain += self->white.weights[king] - self->white.weights[king_goal];
    mover.hard |=
        (self->king.flags[king] | self->king.flags[king_goal]) & (HARD | CHANGES | ENTANGLED);
    const uint64_t hard = weigh_move(self, sum, &mover, rook_goal, legal);
    add_widely(&sum->moves, mover.moves);
    return hard;
}

CT_INLINE void try_castling(const study *self, totals *sum, const black_man *king) {
    const grid *at = &self->at;
    for (uint64_t rooks = at->castling & CT_RANK_8; rooks;) {
        const int rook = ct_pop_square(&rooks);
        const ct_castling_path path = ct_castling_path_of(king->source, rook);
        if ((path.must_be_empty & at->always_occupied) |
            (path.must_be_safe & ct_lines_of[at->king].king))
            continue;
        bytes legal = king->here & has_bits(at->rights[CT_BLACK], 1 << rook % 8) &
                      all_empty(at, path.must_be_empty);
        if (!bits_of(legal))
            continue;
        legal &= unbarred(self, rook, EVERY_AXIS);
        for (uint64_t squares = path.must_be_safe & ~ct_bit(king->source); squares;)
            legal &= ~is_attacked(self, ct_pop_square(&squares));
        const uint64_t hard = weigh_castling(self, sum, king->source, rook, legal);
        if (hard)
            play_castling(self, hard, king->source, rook);
    }
}

/* No white man sees a king that is not in check, but it may stand in front of a pawn. */
CT_INLINE void try_kings(const study *self, totals *sum) {
    const grid *at = &self->at;
    const uint64_t forbidden = at->always_black | ct_lines_of[at->king].king;
    for (uint64_t sources = at->kings; sources;) {
        black_man king = lift(self, ct_pop_square(&sources), KING);
        const bytes hard = king.hard, hard_on_file = facing(self, &king, 2 * FILES).hard;
        for (uint64_t targets = ct_lines_of[king.source].king & ~forbidden; targets;) {
            const int target = ct_pop_square(&targets);
            king.hard = (target ^ king.source) % 8 ? hard : hard_on_file;
            try_move(self, sum, &king, target,
                     king.here & not_black(at, target) & ~is_attacked(self, target));
        }
        put_down(self, sum, &king);
        if (king.source >= 56)
            try_castling(self, sum, &king);
    }
}

static __attribute__((noinline)) void count_replies(const study *self) {
    hard_move hard[HARD_ROOM];
    totals sum = {.hard = hard, .next_hard = hard};
    try_pawns(self, &sum);
    try_knights(self, &sum);
    try_sliders(self, &sum, self->at.bishops, BISHOP);
    try_sliders(self, &sum, self->at.rooks, ROOK);
    try_sliders(self, &sum, self->at.queens, QUEEN);
    try_kings(self, &sum);
    play_hard_moves(self, hard, sum.next_hard);
    play_evasions(self);
    wide_counts biases = {{0}, {0}};
    add_widely(&biases, every_byte(BIAS));
    self->waiting->nodes += sum_of_products(sum.moves, self->white.moves) + sum.en_passant +
                            sum_lanes(sum.differences) - sum_of_products(sum.moves, biases);
}

#endif
