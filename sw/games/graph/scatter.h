/* The second step of an import: replays the new games, and sorts their visits onto shelves in a
 * work file. */
#ifndef CT_GAMES_GRAPH_SCATTER_H
#define CT_GAMES_GRAPH_SCATTER_H

#include "games/graph/store.h"
#include "sets/resources.h"

#include <pthread.h>

/* A game is in this slot at ply `first`, and for the last time at `last`. */
typedef struct {
    uint32_t tail, game;
    uint16_t first, last;
} ct_visit;

enum { CT_VISITS_IN_BUNDLE = 2048 };

typedef struct {
    int file;
    const char *folder;
    pthread_mutex_t lock;
    uint64_t file_size;
    ct_buffer bundles[CT_SHELVES]; /* where in the file each shelf's visits lie */
    uint64_t visits[CT_SHELVES];
} ct_shelves;

/* Takes the store's games from `first_game` on. Free the shelves even if this fails. */
ct_status ct_scatter(const ct_store *store, uint32_t first_game, const ct_resources *resources,
                     ct_progress progress, ct_shelves *shelves, ct_error *error);

/* Fills `visits` with a shelf, in the order of the tails. Threads may share the shelves. */
ct_status ct_gather(const ct_shelves *shelves, unsigned shelf, ct_buffer *visits, ct_buffer *spare,
                    ct_error *error);
void ct_shelves_free(ct_shelves *shelves);

#endif
