/* A perft job, cut into units: the positions a few plies down. The list does not depend on the
 * threads or the hash, so a checkpoint or another process can name a unit by its index. */
#ifndef CT_PERFT_PLAN_H
#define CT_PERFT_PLAN_H

#include "perft/pool.h"

typedef struct {
    ct_position position;
    uint16_t first_move; /* an index into the plan's `moves` */
} ct_perft_unit;

typedef struct {
    ct_position root;
    unsigned depth;
    unsigned levels;     /* how many depths are counted: `depth`, and with stats the lesser ones */
    unsigned unit_depth; /* what is left below each unit */
    ct_move_list moves;  /* the root's; listed if the root was cut up, or for `divide` */
    ct_perft_unit *units;
    size_t count;
} ct_perft_plan;

/* Free the plan's `units` whether this succeeds or not. */
ct_status ct_perft_plan_make(ct_perft_plan *plan, const ct_position *root, unsigned depth,
                             const ct_perft_options *options, const ct_perft_counter *counter,
                             ct_error *error);

/* Tasks are numbered by level, and within it by unit. Level 0 is the job's own depth, and each
 * next one a ply less. A depth that does not reach below the units has one task: the root. */
size_t ct_perft_plan_level_size(const ct_perft_plan *plan);

/* Some numbers stand for no task. */
ct_perft_task ct_perft_plan_task(const ct_perft_plan *plan, size_t number);

#endif
