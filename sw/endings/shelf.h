/* The tables in memory, and what they say about whole placements. These calls cannot fail: the
 * tables that they read must be there. */
#ifndef CT_ENDINGS_SHELF_H
#define CT_ENDINGS_SHELF_H

#include "endings/table.h"

typedef struct {
    ct_tablebase materials[CT_MATERIALS];
    ct_tablebase structures; /* one larger pawn ending at a time */
} ct_shelf;

/* The outcome is either in a table or in `room`. With more than four men, a placement may have a
 * piece that was promoted just now, which is then judged. */
const ct_outcome *ct_shelf_view(const ct_shelf *shelf, ct_layer layer,
                                const ct_placement *placement, ct_outcome *room);

/* Adds a step to the choices, with the answers en passant that it allows. */
void ct_shelf_add_step(const ct_shelf *shelf, ct_layer layer, const ct_step *step,
                       ct_choices *choices);

#endif
