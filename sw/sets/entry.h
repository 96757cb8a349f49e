/* A position as a set sorts and stores it: two halves, one for each side's men.
 *
 * A move that takes nothing changes one half alone. So positions with one front are neighbours in
 * the file, and nearly all of them come from parents that had that half too. */
#ifndef CT_SETS_ENTRY_H
#define CT_SETS_ENTRY_H

#include "base/inline.h"
#include "base/random.h"
#include "chess/position.h"
#include "chiptest/codes.h"
#include "chiptest/sets.h"

/* A shard holds the positions of some fronts: the unit of the file and of a thread's work. */
enum { CT_SHARDS = 256 };

typedef struct {
    unsigned first, end;
} ct_shard_range;

#define CT_ALL_SHARDS ((ct_shard_range){0, CT_SHARDS})

/* One side's men, with its home rank as rank 1. A man's code has a bit in each plane:
 *
 *     pawn 100    queen 110    king 101    knight 001    bishop 010    rook 011
 *     111 for a pawn that may be taken en passant, or a rook whose castling right is unusual
 *
 * The usual right is that of a corner's rook with its king on e1. So most moves change no code. */
enum { CT_PLANES = 3 };
typedef struct {
    uint64_t planes[CT_PLANES];
} ct_half;

typedef struct {
    ct_half front; /* the men of the side to move */
    ct_half back;
    uint64_t paths;
    unsigned side;
} ct_entry;

CT_INLINE uint64_t ct_half_men(const ct_half *half) {
    return half->planes[0] | half->planes[1] | half->planes[2];
}

CT_INLINE uint64_t ct_half_changes(const ct_half *a, const ct_half *b) {
    return (a->planes[0] ^ b->planes[0]) | (a->planes[1] ^ b->planes[1]) |
           (a->planes[2] ^ b->planes[2]);
}

/* Whether `a` comes first; `tie` if they are equal. A branch here would be a coin's toss, so this
 * carries the answer up from the last plane. No plane is full, so adding 1 cannot wrap. */
CT_INLINE bool ct_half_precedes(const ct_half *a, const ct_half *b, bool tie) {
#pragma GCC unroll 3
    for (int plane = CT_PLANES - 1; plane >= 0; plane--)
        tie = a->planes[plane] < b->planes[plane] + tie;
    return tie;
}

CT_INLINE uint64_t ct_seen_by(int colour, uint64_t squares) {
    return colour == CT_WHITE ? squares : __builtin_bswap64(squares);
}

CT_INLINE uint64_t ct_usual_castling(const ct_position *position, int colour) {
    const uint64_t e1 = ct_seen_by(colour, 0x10), corners = ct_seen_by(colour, 0x81);
    return ct_men(position, colour, CT_ROOK) & corners &
           -(uint64_t)((ct_men(position, colour, CT_KING) & e1) != 0);
}

CT_INLINE ct_half ct_half_of(const ct_position *position, int colour) {
    const uint64_t *kinds = position->kinds, men = position->colours[colour];
    const uint64_t passer = (uint64_t)(position->en_passant != CT_NO_SQUARE)
                            << ((position->en_passant ^ 8) & 63);
    const uint64_t marked = (position->castling ^ ct_usual_castling(position, colour)) | passer;
    return (ct_half){{
        ct_seen_by(colour, men & (marked | kinds[CT_PAWN] | kinds[CT_QUEEN] | kinds[CT_KING])),
        ct_seen_by(colour, men & (marked | kinds[CT_BISHOP] | kinds[CT_ROOK] | kinds[CT_QUEEN])),
        ct_seen_by(colour, men & (marked | kinds[CT_KNIGHT] | kinds[CT_ROOK] | kinds[CT_KING])),
    }};
}

CT_INLINE ct_position ct_position_of_halves(const ct_half *white, const ct_half *black, int side) {
    const uint64_t a = white->planes[0] | ct_seen_by(CT_BLACK, black->planes[0]);
    const uint64_t b = white->planes[1] | ct_seen_by(CT_BLACK, black->planes[1]);
    const uint64_t c = white->planes[2] | ct_seen_by(CT_BLACK, black->planes[2]);
    const uint64_t unusual = a & b & c & (CT_RANK_1 | CT_RANK_8), passer = (a & b & c) ^ unusual;
    ct_position position = {
        .kinds = {[CT_PAWN] = (a & ~b & ~c) | passer,
                  [CT_KNIGHT] = ~a & ~b & c,
                  [CT_BISHOP] = ~a & b & ~c,
                  [CT_ROOK] = (~a & b & c) | unusual,
                  [CT_QUEEN] = a & b & ~c,
                  [CT_KING] = a & ~b & c},
        .colours = {ct_half_men(white), ct_seen_by(CT_BLACK, ct_half_men(black))},
        .side = (uint8_t)side,
        .en_passant = (uint8_t)(passer ? ct_first_square(passer) ^ 8 : CT_NO_SQUARE)};
    position.castling =
        unusual ^ ct_usual_castling(&position, CT_WHITE) ^ ct_usual_castling(&position, CT_BLACK);
    return position;
}

CT_INLINE ct_position ct_entry_position(const ct_entry *entry) {
    return entry->side == CT_WHITE ? ct_position_of_halves(&entry->front, &entry->back, CT_WHITE)
                                   : ct_position_of_halves(&entry->back, &entry->front, CT_BLACK);
}

/* The entry for a position, or for its class. */
CT_INLINE ct_entry ct_entry_of(const ct_position *position, bool symmetry, uint64_t paths) {
    ct_position canonical;
    if (symmetry) {
        canonical = *position;
        ct_canonical(&canonical);
        position = &canonical;
    }
    const ct_half white = ct_half_of(position, CT_WHITE), black = ct_half_of(position, CT_BLACK);
    return position->side == CT_WHITE ? (ct_entry){white, black, paths, CT_WHITE}
                                      : (ct_entry){black, white, paths, CT_BLACK};
}

/* The first plane alone decides, so that fronts which differ in a piece stay neighbours. */
CT_INLINE unsigned ct_shard_of(const ct_entry *entry) {
    return (unsigned)(ct_mix64(entry->front.planes[0]) >> 56);
}

CT_INLINE bool ct_same_front(const ct_entry *a, const ct_entry *b) {
    return !(ct_half_changes(&a->front, &b->front) | (a->side ^ b->side));
}

CT_INLINE bool ct_same_position(const ct_entry *a, const ct_entry *b) {
    return ct_same_front(a, b) && !ct_half_changes(&a->back, &b->back);
}

/* The order of a shard. */
CT_INLINE bool ct_entry_precedes(const ct_entry *a, const ct_entry *b) {
    return a->side < b->side + ct_half_precedes(&a->front, &b->front,
                                                ct_half_precedes(&a->back, &b->back, false));
}

/* Takes counts up to CT_SET_MAX_PATHS. The result does not depend on the order of a longer sum. */
CT_INLINE uint64_t ct_add_paths(uint64_t a, uint64_t b) {
    return a + b < CT_SET_MAX_PATHS ? a + b : CT_SET_MAX_PATHS;
}

#endif
