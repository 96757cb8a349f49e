/* The last step of an import: joins each shelf of new visits with the old index. */
#ifndef CT_GAMES_GRAPH_MERGE_H
#define CT_GAMES_GRAPH_MERGE_H

#include "games/graph/draft.h"
#include "games/graph/scatter.h"

/* Writes the draft's index and nodes, and counts its positions. `old` may be NULL. */
ct_status ct_merge(const ct_shelves *shelves, const ct_store *old, ct_draft *draft,
                   const ct_resources *resources, ct_progress progress, ct_error *error);

#endif
