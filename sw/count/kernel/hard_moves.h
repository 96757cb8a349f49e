/* Plays those of a group's moves whose replies cannot be reckoned from the pass. `where` has a bit
 * for each byte of the grid. */
#ifndef CT_COUNT_KERNEL_HARD_MOVES_H
#define CT_COUNT_KERNEL_HARD_MOVES_H

#include "count/kernel/children.h"
#include "count/kernel/study.h"

typedef struct {
    uint64_t where;
    uint8_t source, target, arrival;
} hard_move;

/* A list is played between men once it has HARD_FULL moves. A man adds at most 27. */
enum { HARD_FULL = 64, HARD_ROOM = HARD_FULL + 28 };

CT_INLINE board pop_member(const study *self, uint64_t *where) {
    return member_of(self->members, member_in_byte(ct_pop_square(where)));
}

static __attribute__((noinline)) void play_hard_moves(const study *self, const hard_move *move,
                                                      const hard_move *end) {
    batch *waiting = self->waiting;
    for (; move < end; move++) {
        prepare_batch(waiting, ct_bit(self->at.king), self->at.castling);
        const uint64_t source = ct_bit(move->source), target = ct_bit(move->target);
        const int arrival = move->arrival;
        size_t count = waiting->count;
        for (uint64_t where = move->where; where;)
            put_in_batch(waiting, count++,
                         board_after(pop_member(self, &where), source, target, arrival));
        waiting->count = count;
    }
}

static __attribute__((noinline)) void play_castling(const study *self, uint64_t where, int king,
                                                    int rook) {
    const uint64_t sources = ct_bit(king) | ct_bit(rook);
    const uint64_t king_goal = ct_bit(ct_castled_king(king, rook));
    const uint64_t rook_goal = ct_bit(ct_castled_rook(king, rook));
    prepare_batch(self->waiting, ct_bit(self->at.king), self->at.castling);
    while (where) {
        const board half = board_after(pop_member(self, &where), sources, king_goal, KING);
        add_child(self->waiting, board_after(half, 0, rook_goal, ROOK));
    }
}

/* Every move of the positions where black is in check. */
CT_INLINE void play_evasions(const study *self) {
    for (uint64_t where = bits_of(self->at.in_use & ~self->calm); where;) {
        const ct_position parent = position_of(pop_member(self, &where));
        add_all_children(self->waiting, &parent);
    }
}

#endif
