#ifndef CHIPTEST_COMPARE_H
#define CHIPTEST_COMPARE_H

#include "chiptest/backend.h"

/* ==== Comparing move generators ====
 *
 * Each call opens backends of its own, so threads may call at once. */

typedef struct {
    ct_backend_spec backend;
    ct_backend_spec against; /* the reference, unless there is an engine */
    const char *engine;      /* a shell command that starts a UCI engine with `go perft` */
    unsigned timeout;        /* seconds for each answer; 0 for 10, and 1 more for 100,000 nodes */
    bool chess960;
} ct_compare_options;

typedef struct {
    unsigned count;
    char moves[CT_MAX_MOVES][CT_MOVE_TEXT_SIZE]; /* in UCI */
} ct_move_texts;

typedef struct {
    bool equal;
    unsigned depth;                  /* the last that was compared: the least that differs */
    uint64_t nodes, reference_nodes; /* at that depth */
    ct_position position;            /* the first that differs; if none does, the root */
    ct_move_texts path;              /* leads there */
    ct_move_texts missing;           /* there the reference has these moves and the backend not, */
    ct_move_texts extra;             /* and these the other way round */
    ct_board_figures board;          /* of `backend`; or of `against`, if only that is a chip */
} ct_comparison;

/* Compares the counts below each move, to ever greater depth, and follows a difference down.
 * CT_OK means that `result` is valid: look at `equal`. If only counts differ and no move does,
 * `missing` and `extra` are both empty. CT_BAD_INPUT for depth 0, or one backend on both sides.
 * CT_FAILED if the engine dies, or gives no answer that can be read. */
ct_status ct_compare(const ct_position *position, unsigned depth, const ct_compare_options *options,
                     ct_comparison *result, ct_error *error);

#endif
