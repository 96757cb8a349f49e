#ifndef CHIPTEST_PERFT_H
#define CHIPTEST_PERFT_H

#include "chiptest/backend.h"

/* ==== Perft ====
 *
 * Each call opens backends of its own, so threads may call at once. Besides the failures named
 * below, each can fail as a backend does. No count is valid unless the call says so. */

typedef struct {
    ct_backend_spec backend;
    unsigned threads;        /* 0 means 1 */
    unsigned hash_megabytes; /* a table that the threads share; 0 for none */
    bool no_bulk;            /* play the last ply's moves too */
    const char *simd;        /* for "sw": "avx512", "avx2", "neon", "portable"; NULL: the best */
    ct_progress progress;

    /* Suites ignore these. */
    bool divide;
    bool stats;
    const char *checkpoint; /* a file that keeps finished work, and from which a job goes on */
    bool force;             /* replace that file if the job cannot go on from it */
} ct_perft_options;

/* All but `nodes` describe the last ply's moves, and are 0 without `stats`. */
typedef struct {
    uint64_t nodes, captures, en_passant, castles, promotions, checks, mates;
    /* Checks by one man that did not move, and by two men. As in the published tables, neither
     * includes mates. */
    uint64_t discovered_checks, double_checks;
} ct_perft_counts;

typedef struct {
    ct_perft_counts counts;
    uint64_t cycles;               /* of all the chips together, in this call */
    uint64_t resumed_nodes;        /* the part of `nodes` that came from the checkpoint */
    uint64_t damaged_records;      /* in the checkpoint; their work was done again */
    const char *simd;              /* the path that "sw" took; NULL on a chip */
    ct_move_list moves;            /* with `divide`: the first moves, in the chip's order, */
    uint64_t divide[CT_MAX_MOVES]; /* and the nodes below each */
    ct_board_figures board;        /* as `cycles` */
    /* With `stats`: the counts at each depth from 1 to the job's; [0] is not used. */
    ct_perft_counts by_depth[CT_MAX_PERFT_DEPTH + 1];
    /* The checkpoint is older than the discovered and double checks, so at the job's own depth
     * they are not known, and are 0. */
    bool check_kinds_unknown;
} ct_perft_result;

/* CT_BAD_INPUT for a depth beyond CT_MAX_PERFT_DEPTH, a count beyond 2^63 - 1, a `simd` path that
 * the processor lacks, or a checkpoint that is damaged, another job's, or no checkpoint at all.
 * CT_FAILED if the table does not fit in the memory that is left. */
ct_status ct_perft(const ct_position *position, unsigned depth, const ct_perft_options *options,
                   ct_perft_result *result, ct_error *error);

typedef struct {
    ct_position position;
    unsigned long line; /* where the suite gives the count */
    unsigned depth;
    uint64_t expected, counted;
    unsigned halfmove_clock, move_number; /* as in ct_setup */
    uint8_t passed_square;                /* likewise */
} ct_suite_failure;

typedef struct {
    const char *path;   /* "-" for standard input; NULL for the built-in suite */
    uint64_t max_nodes; /* larger counts are skipped; 0 for no limit */
    /* Either may be NULL. They are called on the caller's thread, in the file's order. */
    void (*on_warning)(void *context, const char *message);
    void (*on_failure)(void *context, const ct_suite_failure *failure);
    void *context;
} ct_suite;

typedef struct {
    uint64_t passed, failed, skipped;
    uint64_t nodes; /* the sum of the counts; it stops at 2^63 - 1 */
    uint64_t cycles;
    ct_board_figures board;
} ct_suite_result;

/* Reads the whole suite, then checks its counts. CT_OK means that `result` is valid: look at
 * `failed`. CT_BAD_INPUT for a bad line, or a suite with no count up to `max_nodes`. */
ct_status ct_perft_suite(const ct_suite *suite, const ct_perft_options *options,
                         ct_suite_result *result, ct_error *error);

#endif
