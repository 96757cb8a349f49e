/* The legal moves of one position, as boards. */
#ifndef CT_COUNT_KERNEL_MOVES_H
#define CT_COUNT_KERNEL_MOVES_H

#include "chess/change.h"
#include "chess/legality.h"
#include "count/kernel/board.h"

/* Its functions are constants, so the compiler inlines them. */
typedef struct {
    void *context;
    void (*take_board)(void *context, board child);
    void (*take_king_move)(void *context, board child, int king);
    void (*take_position)(void *context, const ct_position *child); /* for the special moves */
} receiver;

typedef struct {
    const ct_position *position;
    board men;
    uint64_t occupied, pinned;
    uint64_t safe; /* where a man other than the king may land */
    int us, king;
} turn;

/* Castling, en passant, and a double step that may allow it. */
CT_INLINE void play_special(const turn *self, receiver to, int source, int target) {
    ct_position child = *self->position;
    ct_play(&child, ct_move_of(source, target, 0));
    to.take_position(to.context, &child);
}

CT_INLINE int own(const turn *self, int kind) {
    return self->us == CT_WHITE ? kind | WHITE : kind;
}

CT_INLINE void play_pieces(const turn *self, receiver to, int kind, int code) {
    for (uint64_t men = ct_men(self->position, self->us, kind); men;) {
        const int source = ct_pop_square(&men);
        uint64_t targets = ct_piece_attacks(kind, source, self->occupied) & self->safe;
        if (__builtin_expect(self->pinned >> source & 1, 0))
            targets &= ct_line_through(self->king, source);
        for (; targets; targets &= targets - 1)
            to.take_board(to.context, board_after(self->men, ct_bit(source), targets & -targets,
                                                  own(self, code)));
    }
}

CT_INLINE void play_pawn_steps(const turn *self, receiver to, int behind, uint64_t targets) {
    static const int promotions[] = {KNIGHT, BISHOP, ROOK, QUEEN};
    for (; targets; targets &= targets - 1) {
        const uint64_t target = targets & -targets;
        const uint64_t source = self->us == CT_WHITE ? target >> behind : target << behind;
        if (__builtin_expect(!(target & ct_home_rank(!self->us)), 1))
            to.take_board(to.context, board_after(self->men, source, target, own(self, PAWN)));
        else
            for (int i = 0; i < 4; i++)
                to.take_board(to.context,
                              board_after(self->men, source, target, own(self, promotions[i])));
    }
}

CT_INLINE void play_pawns(const turn *self, receiver to) {
    const ct_position *position = self->position;
    const ct_square_lines *lines = &ct_lines_of[self->king];
    const int us = self->us;
    const uint64_t pawns = ct_men(position, us, CT_PAWN), unpinned = ~self->pinned;
    const uint64_t victims = self->safe & position->colours[!us];
    const uint64_t stepped = ct_forward(us, pawns & (unpinned | lines->file)) & ~self->occupied;
    const uint64_t passed = stepped & CT_RANK_1 << (us == CT_WHITE ? 16 : 40);
    const uint64_t leapt = ct_forward(us, passed) & ~self->occupied & self->safe;
    uint64_t exposed = leapt & ct_forward(us, ct_pawn_attacks(!us, ct_men(position, !us, CT_PAWN)));
    const uint64_t rising = pawns & (unpinned | lines->diagonal);
    const uint64_t falling = pawns & (unpinned | lines->antidiagonal);
    play_pawn_steps(self, to, 8, stepped & self->safe);
    play_pawn_steps(self, to, 16, leapt & ~exposed);
    play_pawn_steps(self, to, 9,
                    victims &
                        (us == CT_WHITE ? (rising & ~CT_FILE_H) << 9 : (rising & ~CT_FILE_A) >> 9));
    play_pawn_steps(
        self, to, 7,
        victims & (us == CT_WHITE ? (falling & ~CT_FILE_A) << 7 : (falling & ~CT_FILE_H) >> 7));
    while (exposed) {
        const int target = ct_pop_square(&exposed);
        play_special(self, to, us == CT_WHITE ? target - 16 : target + 16, target);
    }
}

CT_INLINE void play_king(const turn *self, receiver to) {
    const ct_position *position = self->position;
    const uint64_t ours = position->colours[self->us];
    const uint64_t attacked = ct_attacks_through_king(position, self->us);
    for (uint64_t steps = ct_lines_of[self->king].king & ~(ours | attacked); steps;) {
        const int target = ct_pop_square(&steps);
        const board child = board_after(self->men, ct_bit(self->king), ct_bit(target),
                                        self->us == CT_WHITE ? WHITE : KING);
        to.take_king_move(to.context, child, target);
    }
    for (uint64_t rooks = position->castling & ours & ~self->pinned; rooks;) {
        const int rook = ct_pop_square(&rooks);
        const ct_castling_path path = ct_castling_path_of(self->king, rook);
        if (!((self->occupied & path.must_be_empty) | (attacked & path.must_be_safe)))
            play_special(self, to, self->king, rook);
    }
}

CT_INLINE void play_en_passant(const ct_position *position, receiver to) {
    const int target = position->en_passant;
    if (target == CT_NO_SQUARE)
        return;
    for (uint64_t pawns = ct_en_passant_capturers(position, target); pawns;)
        play_special(&(turn){.position = position}, to, ct_pop_square(&pawns), target);
}

CT_INLINE void play_all_moves(const ct_position *position, int us, receiver to) {
    const ct_king_safety safety = ct_king_safety_of(position, us);
    const turn self = {.position = position,
                       .men = board_of(position),
                       .occupied = ct_occupied(position),
                       .pinned = safety.pinned,
                       .safe = safety.remedies & ~position->colours[us],
                       .us = us,
                       .king = ct_king_square(position, us)};
    if (self.safe) {
        play_pawns(&self, to);
        play_pieces(&self, to, CT_KNIGHT, KNIGHT);
        play_pieces(&self, to, CT_BISHOP, BISHOP);
        play_pieces(&self, to, CT_ROOK, ROOK);
        play_pieces(&self, to, CT_QUEEN, QUEEN);
    }
    play_king(&self, to);
    play_en_passant(position, to);
}

#endif
