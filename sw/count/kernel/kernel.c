/* The vector perft. The build compiles this once for each instruction set, under the name in
 * CT_KERNEL. The board is turned so that the last ply is always white's and the one above black's:
 * each has code for its own colour only. */
#include "chess/movegen.h"
#include "count/count.h"
#include "count/kernel/replies.h"

#ifndef CT_KERNEL
#define CT_KERNEL ct_count_portable
#endif

/* Below this, a grid costs more than playing every move. */
enum { SMALLEST_GROUP = 4 };

/* A group for each square of a 4 by 4 pattern, so that no step of the king turns another out. */
enum { GROUPS = 16 };

typedef struct {
    group groups[GROUPS];
    king_zone zones[GROUPS];
    study current;
    batch waiting;
} workspace;

static __attribute__((noinline)) void count_group(workspace *self, group *members) {
    if (members->count >= SMALLEST_GROUP) {
        study_group(&self->current, members, &self->zones[members - self->groups]);
        count_replies(&self->current);
    } else {
        for (size_t i = 0; i < members->count; i++) {
            const ct_position parent = position_of(member_of(members, i));
            add_all_children(&self->waiting, &parent);
        }
    }
    members->count = 0;
}

CT_INLINE group *group_for(workspace *self, int king) {
    group *members = &self->groups[(king & 3) | (king >> 1 & 12)];
    if (members->king != king && members->count)
        count_group(self, members);
    members->king = king;
    return members;
}

CT_INLINE void add_to_group(workspace *self, group *members, board parent) {
    const size_t index = members->count++;
#pragma GCC unroll 5
    for (int plane = 0; plane < PLANES; plane++)
        members->planes[plane][index] = parent.planes[plane];
    if (index == WIDTH - 1)
        count_group(self, members);
}

/* White's moves of one position. The king's go to other groups than `usual`, and come last. */
typedef struct {
    workspace *work;
    group *usual;
} parents;

static inline void add_parent(void *context, board parent) {
    const parents *self = context;
    add_to_group(self->work, self->usual, parent);
}

static inline void add_king_parent(void *context, board parent, int king) {
    const parents *self = context;
    add_to_group(self->work, group_for(self->work, king), parent);
}

/* A group knows nothing of en passant, so those moves are played here. */
static __attribute__((noinline)) void add_position(workspace *work, const ct_position *parent) {
    if (parent->en_passant != CT_NO_SQUARE)
        play_en_passant(parent, into_batch(&work->waiting, parent));
    add_to_group(work, group_for(work, ct_king_square(parent, CT_WHITE)), board_of(parent));
}

static inline void add_special_parent(void *context, const ct_position *parent) {
    const parents *self = context;
    add_position(self->work, parent);
}

static __attribute__((noinline)) void add_parents(workspace *work, const ct_position *position) {
    parents self = {work, group_for(work, ct_king_square(position, CT_WHITE))};
    play_all_moves(position, CT_WHITE,
                   (receiver){&self, add_parent, add_king_parent, add_special_parent});
}

static void descend(workspace *work, const ct_position *position, unsigned depth) {
    if (depth == 3) {
        add_parents(work, position);
        return;
    }
    ct_move_list list;
    ct_generate(position, &list);
    for (unsigned i = 0; i < list.count; i++) {
        ct_position child = *position;
        ct_play(&child, list.moves[i]);
        descend(work, &child, depth - 1);
    }
}

static ct_position with_colours_swapped(const ct_position *position) {
    ct_position turned = {
        .colours = {__builtin_bswap64(position->colours[CT_BLACK]),
                    __builtin_bswap64(position->colours[CT_WHITE])},
        .castling = __builtin_bswap64(position->castling),
        .side = !position->side,
        .en_passant =
            position->en_passant == CT_NO_SQUARE ? CT_NO_SQUARE : position->en_passant ^ 56,
    };
    for (int kind = CT_PAWN; kind <= CT_KING; kind++)
        turned.kinds[kind] = __builtin_bswap64(position->kinds[kind]);
    return turned;
}

uint64_t CT_KERNEL(const ct_position *position, unsigned depth) {
    if (depth < 2) {
        ct_move_list list;
        ct_generate(position, &list);
        return depth ? list.count : 1;
    }
    const bool white_is_last = (position->side + depth) % 2 == 1;
    const ct_position root = white_is_last ? *position : with_colours_swapped(position);
    workspace work;
    work.waiting.count = work.waiting.king = work.waiting.castling = work.waiting.nodes = 0;
    work.current.waiting = &work.waiting;
    work.current.white.blank[DIAGONAL] = work.current.white.blank[STRAIGHT] = false;
    for (int i = 0; i < GROUPS; i++) {
        work.groups[i].count = 0;
        work.groups[i].king = work.zones[i].king = CT_NO_SQUARE;
    }
    if (depth == 2)
        add_all_children(&work.waiting, &root);
    else
        descend(&work, &root, depth);
    for (int i = 0; i < GROUPS; i++)
        count_group(&work, &work.groups[i]);
    count_batch(&work.waiting);
    return work.waiting.nodes;
}
