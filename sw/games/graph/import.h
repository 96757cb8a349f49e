/* Adds games to a database, whole or not at all. */
#ifndef CT_GAMES_GRAPH_IMPORT_H
#define CT_GAMES_GRAPH_IMPORT_H

#include "games/graph/store.h"
#include "sources/files/load.h"

enum { CT_DEFAULT_PLIES = 50, CT_KEEP_PLIES = CT_MAX_PLIES + 1 };

typedef struct {
    const char *folder;
    ct_load_options load;
    unsigned plies;  /* another depth than the database's indexes its old games again */
    uint64_t memory; /* in bytes; 0 is half of what the machine has free */
} ct_import_options;

typedef struct {
    ct_load_counts counts;
    ct_graph_facts facts; /* of the database now */
    uint64_t bytes;
} ct_import_result;

/* Waits for any other import into the folder. Fails as ct_load_games() does; with CT_BAD_INPUT if
 * the database would hold no game; with CT_FAILED if the memory or the disk is too small. */
ct_status ct_import(const ct_import_options *options, ct_import_result *result, ct_error *error);

#endif
