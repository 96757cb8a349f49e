/* The functional coverage plan: groups of bins, each the cross of up to three axes. */
#ifndef CT_REGRESS_COVERAGE_H
#define CT_REGRESS_COVERAGE_H

#include "csim/opcodes.h"

typedef enum {
    CT_COVER_MOVE,               /* aggressor, victim, direction */
    CT_COVER_SOURCE,             /* aggressor, square */
    CT_COVER_TARGET,             /* victim, square */
    CT_COVER_MADE,               /* MAKE or UNMAKE, aggressor, victim */
    CT_COVER_PIN,                /* pinned man, pinner, direction */
    CT_COVER_CHECK,              /* checker, direction */
    CT_COVER_SITUATION,          /* colour, ct_situation */
    CT_COVER_EN_PASSANT,         /* colour, file, from which side */
    CT_COVER_EN_PASSANT_CASE,    /* colour, ct_en_passant_case */
    CT_COVER_CASTLING,           /* colour, king's file, rook's file */
    CT_COVER_CASTLING_REFUSED,   /* colour, wing, ct_castling_refusal */
    CT_COVER_PROMOTION,          /* square, new kind, capture or not */
    CT_COVER_PERFT,              /* depth, bulk or not */
    CT_COVER_SCORE,              /* colour, ct_score_range */
    CT_COVER_LEAN_SCORE,         /* the same */
    CT_COVER_KEY,                /* colour, the file of a legal en passant capture */
    CT_COVER_WALK_STEP,          /* ct_step_kind, its place in the word */
    CT_COVER_WALK_PLY,           /* ply */
    CT_COVER_WALK_END,           /* steps in the last word, stopped or not */
    CT_COVER_SEARCH_ENDING,      /* ct_search_ending, the hints and prunes bits */
    CT_COVER_SEARCH_DEPTH,       /* range of depths, narrow or not, those bits; it was finished */
    CT_COVER_DRAW,               /* colour, ct_draw */
    CT_COVER_STACK,              /* range of plies at which it ran out */
    CT_COVER_SEARCH_DISTURBED,   /* ct_disturbance, after the first node */
    CT_COVER_NONSENSE,           /* ct_nonsense */
    CT_COVER_RESPONSE,           /* command, code; the reference had an opinion */
    CT_COVER_COMMAND_PAIR,       /* command, the next one */
    CT_COVER_OFFERED_WHILE_BUSY, /* the running command, the offered one */
    CT_COVER_DISTURBANCE,        /* command, ct_disturbance */
    CT_COVER_PERFT_FINISHED,     /* range of depths, bulk or not; it had leaves */
    CT_COVER_WALK_FINISHED,      /* range of the deepest ply */
    CT_COVER_LONG_STALL,         /* range of cycles */
    CT_COVER_GROUPS
} ct_cover_group;

/* Directions 0 to 3 are straight, 4 to 7 diagonal, and 8 to 15 a knight's. */
enum { CT_FIRST_DIAGONAL = 4, CT_FIRST_HOP = 8, CT_DIRECTIONS = 16 };

typedef enum {
    CT_SEEN_DOUBLE_CHECK,
    CT_SEEN_TRIPLE_CHECK,
    CT_SEEN_MATE,
    CT_SEEN_STALEMATE,
    CT_SEEN_ONE_MOVE,
    CT_SEEN_OVER_255_MOVES
} ct_situation;

typedef enum {
    CT_EP_TWO_CAPTURERS,
    CT_EP_TAKES_CHECKER,
    CT_EP_BLOCKS_CHECK,
    CT_EP_ALONG_PIN,
    CT_EP_IGNORES_CHECK,
    CT_EP_CAPTURER_PINNED,
    CT_EP_CLEARS_RANK,
    CT_EP_CLEARS_DIAGONAL
} ct_en_passant_case;

typedef enum {
    CT_CASTLING_BLOCKED,
    CT_CASTLING_IN_CHECK,
    CT_CASTLING_ATTACKED,
    CT_CASTLING_ROOK_SHIELDS
} ct_castling_refusal;

typedef enum {
    CT_SCORE_LOWEST,
    CT_SCORE_LOSING,
    CT_SCORE_WINNING,
    CT_SCORE_HIGHEST
} ct_score_range;

typedef enum {
    CT_STEP_PLAIN,
    CT_STEP_PROMOTION,
    CT_STEP_DOUBLE,
    CT_STEP_ALLOWS_EN_PASSANT,
    CT_STEP_NO_MOVE
} ct_step_kind;

typedef enum {
    CT_ENDS_IN_MATE,
    CT_ENDS_BELOW_ANY_MATE,
    CT_ENDS_IN_STALEMATE,
    CT_ENDS_STANDING_PAT,
    CT_ENDS_WITHOUT_A_CAPTURE,
    CT_ENDS_BY_A_MARGIN,
    CT_ENDS_BY_THE_TABLE,
    CT_ENDS_BY_A_PASS,
    CT_ENDS_LOW,
    CT_ENDS_WITHIN,
    CT_ENDS_HIGH,
    CT_ENDS_MATING,
    CT_ENDS_BEING_MATED,
    CT_ENDS_AT_THE_LIMIT
} ct_search_ending;

/* Four more ranges of repetitions follow the last. */
typedef enum { CT_DRAW_STALEMATE, CT_DRAW_FIFTY_MOVES, CT_DRAW_4_PLIES_BACK } ct_draw;

typedef enum {
    CT_ODD_NO_KING,
    CT_ODD_SEVERAL_KINGS,
    CT_ODD_THEIR_KINGS,
    CT_ODD_WALL,
    CT_ODD_BACK_RANK_PAWN,
    CT_ODD_EMPTY_SQUARE_OURS,
    CT_ODD_RIGHT_OR_CHECK,
    CT_ODD_AFTER_ILLEGAL_MOVE,
    CT_ODD_UNDO_WORD
} ct_nonsense;

typedef enum { CT_BY_RESET, CT_BY_STALL, CT_BY_STOP } ct_disturbance;

enum { CT_GROUP_ROOM = 1024, CT_COVER_BINS = CT_COVER_GROUPS * CT_GROUP_ROOM };

/* Episodes must be counted in rising order. Tallies merge by a sum and a minimum, so the coverage
 * up to any episode does not depend on who ran which. */
typedef struct {
    uint64_t episode; /* the one being counted */
    uint64_t hits[CT_COVER_BINS];
    uint64_t first_episode[CT_COVER_BINS]; /* of a bin with hits */
} ct_coverage;

void ct_coverage_merge(ct_coverage *into, const ct_coverage *from);

/* Does nothing if `coverage` is NULL. An axis that the group lacks takes 0. */
void ct_cover(ct_coverage *coverage, ct_cover_group group, int first, int second, int third);

/* The same for the group that most cycles count in, without a branch on `counts`, which is random.
 */
static inline void ct_cover_offer(ct_coverage *coverage, int running, int offered, bool counts) {
    const int bin = CT_COVER_OFFERED_WHILE_BUSY * CT_GROUP_ROOM + running * CT_OPCODES + offered;
    if (!coverage->hits[bin])
        coverage->first_episode[bin] = coverage->episode;
    coverage->hits[bin] += counts;
}

/* An opcode's place on a command axis: all the meaningless ones share the last. */
static inline int ct_cover_command(unsigned op) {
    return ct_opcodes[op].name ? (int)op : CT_UNDEFINED_OPCODE;
}

/* A depth's place on the axis of finished walks. */
static inline int ct_cover_depths(unsigned depth) {
    return depth < 4 ? 0 : depth < 8 ? (int)depth - 3 : depth < 16 ? 5 : depth < 31 ? 6 : 7;
}

void ct_coverage_count(const ct_coverage *coverage, uint64_t last_episode, unsigned *bins,
                       unsigned *bins_hit);

ct_status ct_coverage_write(const ct_coverage *coverage, const char *path, bool force,
                            ct_error *error);

#endif
