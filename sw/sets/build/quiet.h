/* The moves of an entry's back half that take nothing, from the software generator.
 *
 * Many parents share a half. So its moves are found once, as *steps* on a board without the other
 * side, and each parent only says which of them it blocks. */
#ifndef CT_SETS_BUILD_QUIET_H
#define CT_SETS_BUILD_QUIET_H

#include "sets/entry.h"

typedef struct {
    unsigned count;
    ct_half children[CT_MAX_MOVES];
    uint64_t ways[CT_MAX_MOVES]; /* of steps: the source, the target and the squares between */
} ct_quiet_moves;

/* All but castling. */
void ct_quiet_steps(const ct_half *half, ct_quiet_moves *steps);

/* Returns the squares that block a step's way. They are the front's men, and those of the back
 * whose moves take more thought: pinned men, say. `others` gets the legal moves of these. */
uint64_t ct_quiet_blockers(const ct_entry *entry, ct_quiet_moves *others);

#endif
