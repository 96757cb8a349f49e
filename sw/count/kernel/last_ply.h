/* Counts white's legal moves in a vector of positions. A target that is reached in a given
 * direction has one source, so the moves are the populations of one plane for each direction.
 * En passant is left to the caller, which knows where it can arise. */
#ifndef CT_COUNT_KERNEL_LAST_PLY_H
#define CT_COUNT_KERNEL_LAST_PLY_H

#include "count/kernel/threats.h"

/* Carry-save adders keep a bit of weight 1 and one of weight 2 for each square, so that only one
 * plane in four has its population counted. */
typedef struct {
    lanes ones, twos;
    bytes four_bytes, one_bytes; /* one vector's counts, by bytes, of weight 4 and 1 */
} tally;

CT_INLINE bytes count_ranks(lanes squares) {
    return count_bytes((bytes)squares);
}

/* Adds two planes to `*sum`, and returns the carries. */
CT_INLINE lanes carry_save(lanes *sum, lanes a, lanes b) {
    const lanes odd = a ^ b, carries = (a & b) | (odd & *sum);
    *sum ^= odd;
    return carries;
}

CT_INLINE void add_four(tally *moves, lanes a, lanes b, lanes c, lanes d) {
    const lanes first = carry_save(&moves->ones, a, b), second = carry_save(&moves->ones, c, d);
    moves->four_bytes += count_ranks(carry_save(&moves->twos, first, second));
}

/* Who may move, and where to, once checks and pins are heeded. */
typedef struct {
    lanes occupied, targets, unpinned;
} freedom;

/* A pinned man keeps its moves along the line that it shares with its king. */
CT_INLINE lanes free_along(const freedom *rules, const boards *men, uint64_t line) {
    return rules->unpinned | (men->white & line);
}

CT_INLINE lanes slides(const freedom *rules, lanes sliders, direction way) {
    return slide(sliders, rules->occupied, way) & rules->targets;
}

/* The pawns' pushes share the plane of the slides to the north. Returns the pushes. */
CT_INLINE lanes add_straight_moves(tally *moves, const boards *men, const freedom *rules,
                                   const king_frame *frame) {
    const lanes on_file = free_along(rules, men, frame->lines.file);
    const lanes stepped = (men->pawns & on_file) << 8 & ~rules->occupied;
    const lanes leapt = (stepped & CT_RANK_1 << 16) << 8 & ~rules->occupied;
    const lanes pushes = (stepped | leapt) & rules->targets;
    if (!meet(men->straight, men->white)) {
        moves->one_bytes += count_ranks(pushes);
        return pushes;
    }
    const lanes upright = men->straight & on_file;
    const lanes level = men->straight & free_along(rules, men, frame->lines.rank);
    add_four(moves, slides(rules, upright, NORTH) | pushes, slides(rules, upright, SOUTH),
             slides(rules, level, EAST), slides(rules, level, WEST));
    return pushes;
}

CT_INLINE void add_diagonal_and_pawn_moves(tally *moves, const boards *men, const freedom *rules,
                                           const king_frame *frame, lanes pushes) {
    const lanes on_diagonal = free_along(rules, men, frame->lines.diagonal);
    const lanes on_antidiagonal = free_along(rules, men, frame->lines.antidiagonal);
    const lanes victims = rules->targets & rules->occupied;
    const lanes east = step(men->pawns & on_diagonal, NORTH_EAST) & victims;
    const lanes west = step(men->pawns & on_antidiagonal, NORTH_WEST) & victims;
    if (meet(east | west | pushes, every_lane(CT_RANK_8))) {
        /* Three more for each promotion. */
        const bytes last_rank = count_ranks(east >> 56 | west >> 56 << 8 | pushes >> 56 << 16);
        moves->one_bytes += last_rank + last_rank + last_rank;
    }
    if (meet(men->diagonal, men->white)) {
        const lanes rising = men->diagonal & on_diagonal, falling = men->diagonal & on_antidiagonal;
        add_four(moves, slides(rules, rising, NORTH_EAST) | east, slides(rules, rising, SOUTH_WEST),
                 slides(rules, falling, NORTH_WEST) | west, slides(rules, falling, SOUTH_EAST));
    } else {
        moves->one_bytes += count_ranks(east) + count_ranks(west);
    }
}

/* Jumps to the east and to the west share a plane, unless two knights meet on the way. */
CT_INLINE void add_knight_moves(tally *moves, lanes knights, lanes targets) {
    const side_steps aside = side_steps_of(knights);
    lanes near = aside.east | aside.west, far = aside.far_east | aside.far_west;
    add_four(moves, near << 16 & targets, near >> 16 & targets, far << 8 & targets,
             far >> 8 & targets);
    near = aside.east & aside.west;
    far = aside.far_east & aside.far_west;
    if (meet(near | far, near | far))
        add_four(moves, near << 16 & targets, near >> 16 & targets, far << 8 & targets,
                 far >> 8 & targets);
}

/* The rook's square, if castling is legal. A pinned rook would uncover the king's goal. */
CT_INLINE lanes castling_move(const boards *men, const freedom *rules, lanes attacked,
                              const ct_castling_path *path) {
    const lanes obstacles = (men->occupied & path->must_be_empty) | (attacked & path->must_be_safe);
    return where_empty(obstacles) & rules->unpinned & men->rights & path->rook;
}

CT_INLINE freedom freedom_of(const boards *men, const threats *found, uint64_t king) {
    const lanes checkers = found->checkers;
    const lanes remedies = (checkers | found->shields) & where_empty(checkers & (checkers - 1));
    /* A pin's line may hold one of black's men too, but never an empty square. */
    const lanes answers = remedies & (~men->occupied | checkers);
    return (freedom){.occupied = men->occupied | king,
                     .targets = (where_empty(checkers) | answers) & ~men->white,
                     .unpinned = men->white & ~found->shields};
}

CT_INLINE void add_moves(tally *moves, const boards *men, const king_frame *frame, bool castling) {
    const threats found = find_threats(men, frame);
    const freedom rules = freedom_of(men, &found, frame->king);
    lanes king_moves = frame->lines.king & ~(men->white | found.attacked);
    if (castling)
        king_moves |= castling_move(men, &rules, found.attacked, &frame->paths[0]) |
                      castling_move(men, &rules, found.attacked, &frame->paths[1]);
    moves->one_bytes = count_ranks(king_moves);
    moves->four_bytes = every_byte(0);
    if (meet(men->knights, rules.unpinned))
        add_knight_moves(moves, men->knights & rules.unpinned, rules.targets);
    const lanes pushes = add_straight_moves(moves, men, &rules, frame);
    add_diagonal_and_pawn_moves(moves, men, &rules, frame, pushes);
}

CT_INLINE uint64_t count_vectors(const batch *waiting, bool castling) {
    const king_frame frame = frame_of(waiting->king, waiting->castling);
    tally moves = {{0}, {0}, {0}, {0}};
    lanes sum = {0};
    for (size_t first = 0; first < waiting->count; first += LANES) {
        const boards men = load_boards(waiting, first);
        add_moves(&moves, &men, &frame, castling);
        sum += sum_bytes(4 * moves.four_bytes + moves.one_bytes);
    }
    return sum_lanes(sum + sum_bytes(count_ranks(moves.ones) + 2 * count_ranks(moves.twos)));
}

/* Adds the waiting positions' moves to `nodes`, and empties the batch. */
static __attribute__((noinline)) void count_batch(batch *waiting) {
    if (!waiting->count)
        return;
    /* A spare lane gets a board where every square is white's, and nothing can move. */
    for (int plane = 0; plane < PLANES; plane++)
        store_lanes(&waiting->planes[plane][waiting->count],
                    every_lane(plane == WHITE_MEN ? ~UINT64_C(0) : 0));
    waiting->nodes +=
        waiting->castling ? count_vectors(waiting, true) : count_vectors(waiting, false);
    waiting->count = waiting->castling = 0;
}

#endif
