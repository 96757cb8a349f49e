/* The next database file, while it is written. It has no name until it is whole, so a kill or a
 * full disk leaves nothing of it. */
#ifndef CT_GAMES_GRAPH_DRAFT_H
#define CT_GAMES_GRAPH_DRAFT_H

#include "base/output.h"
#include "games/graph/store.h"

/* LMDB holds what a transaction writes in memory, so the draft commits after this many bytes. */
enum { CT_DRAFT_BATCH = 2 << 20 };

typedef struct {
    ct_store store;
    ct_output output;
    MDB_txn *transaction;
    size_t uncommitted;
    ct_buffer block; /* of games, not yet put */
} ct_draft;

/* Close it even if this fails. */
ct_status ct_draft_open(ct_draft *draft, const char *folder, unsigned plies, ct_error *error);

/* Each table's keys must rise. No reader of the draft may be open. */
ct_status ct_draft_put(ct_draft *draft, ct_table table, const void *key, size_t key_size,
                       const void *value, size_t size, ct_error *error);

/* Gives the game the next number. */
ct_status ct_draft_add_game(ct_draft *draft, const void *record, size_t size, ct_error *error);

/* Lets readers of `store` see all that was put. No game may be added afterwards. */
ct_status ct_draft_flush(ct_draft *draft, ct_error *error);

/* Replaces the database. */
ct_status ct_draft_publish(ct_draft *draft, ct_error *error);
void ct_draft_close(ct_draft *draft);

#endif
