/* The database's one file, and reading it. A file never changes once it has its name: an import
 * writes the next one beside it. So readers need no locks. docs/reference/games.md gives the
 * format. */
#ifndef CT_GAMES_GRAPH_STORE_H
#define CT_GAMES_GRAPH_STORE_H

#include "base/stored.h"
#include "games/graph/keys.h"
#include "sources/game.h"

#include <endian.h>
#include <limits.h>
#include <lmdb.h>
#include <sys/stat.h>

#define CT_GRAPH_FILE "graph.mdb"
#define CT_FACTS_KEY "CTGRAPH"

enum { CT_GAMES_IN_BLOCK = 256 };
typedef enum { CT_ABOUT, CT_GAMES, CT_INDEX, CT_SUMMARIES, CT_TABLES } ct_store_table;

/* What CT_ABOUT holds under CT_FACTS_KEY. Its other keys number the blocks of graph/duplicates.h.
 */
typedef struct CT_STORED {
    char mark[CT_BINARY_MARK_SIZE];
    uint32_t plies;
    uint64_t games, positions;
} ct_graph_facts;

/* CT_GAMES holds blocks of these. The text tags follow the moves, each with its NUL. A record from
 * version 1 ends after CT_VERSION_1_TAGS of them. */
typedef struct {
    uint16_t plies, elo[2];
    uint8_t result, chess960;
    ct_move moves[];
} ct_record;

/* CT_INDEX holds sorted runs of entries: a slot's low half, and a game that visits the slot. A slot
 * with many games has one entry, with CT_SUMMED for its game, and its summaries are in
 * CT_SUMMARIES. */
typedef uint64_t ct_entry;
#define CT_SUMMED UINT32_MAX
enum { CT_SUM_FROM = 10 };

static inline ct_entry ct_entry_of(uint32_t slot_low, uint32_t game) {
    return (uint64_t)slot_low << 32 | game;
}

typedef struct CT_STORED {
    ct_entry entry;
} ct_stored_entry;

typedef struct {
    const ct_stored_entry *at;
    size_t count;
} ct_entries;

static inline bool ct_is_summed(ct_entries entries) {
    return entries.count && (uint32_t)entries.at[0].entry == CT_SUMMED;
}

/* Takes those of the slot off the front of `entries`. */
static inline ct_entries ct_take_slot(ct_entries *entries, uint32_t slot_low) {
    ct_entries taken = {entries->at, 0};
    for (; entries->count && entries->at->entry >> 32 == slot_low; entries->at++, entries->count--)
        taken.count++;
    return taken;
}

/* Keys are big-endian, so that they sort as numbers. A run's key is that of its last slot. */
typedef struct CT_STORED {
    uint8_t shard;
    uint32_t slot_low;
} ct_slot_key;

static inline ct_slot_key ct_key_of_slot(ct_slot slot) {
    return (ct_slot_key){(uint8_t)(slot >> 32), htobe32((uint32_t)slot)};
}

/* Threads may share a store. Each needs a reader of its own. */
typedef struct {
    MDB_env *env;
    MDB_dbi tables[CT_TABLES];
    ct_graph_facts facts;
    struct stat file;
    char path[PATH_MAX];
} ct_store;

/* Sets `path`. */
ct_status ct_store_name(ct_store *store, const char *folder, ct_error *error);

/* Opens the file at `descriptor_path`, and its tables. */
int ct_store_attach(ct_store *store, const char *descriptor_path, bool create);

/* Close it even if this fails. */
ct_status ct_store_open(ct_store *store, const char *folder, ct_error *error);
void ct_store_close(ct_store *store);

/* Turns an LMDB or errno code into a status. */
ct_status ct_store_fault(const ct_store *store, int code, ct_error *error);

/* Start as {.store}. What a reader gives lasts until it is closed. */
typedef struct {
    const ct_store *store;
    MDB_txn *transaction; /* begun at the first read */
    MDB_cursor *index;
    uint32_t block_number;
    MDB_val block;      /* the games last used */
    size_t record_size; /* of the record last read */
} ct_store_reader;

void ct_store_reader_close(ct_store_reader *reader);

/* Gives LMDB's code. */
int ct_store_get(ct_store_reader *reader, ct_store_table table, const void *key, size_t key_size,
                 MDB_val *value);

ct_status ct_read_record(ct_store_reader *reader, uint32_t game, const ct_record **record,
                         ct_error *error);

/* The part of a game that the graph holds. */
typedef struct {
    const ct_record *record;
    ct_position start;
    unsigned plies;
} ct_opening;

ct_status ct_read_opening(ct_store_reader *reader, uint32_t game, ct_opening *opening,
                          ct_error *error);

/* Gives no `positions`. */
ct_status ct_read_game(ct_store_reader *reader, uint32_t number, ct_game *game, ct_error *error);

/* The entries of each slot; none if no game visits it. Many at once are faster than one by one. */
ct_status ct_read_slots(ct_store_reader *reader, const ct_slot *slots, size_t count,
                        ct_entries *entries, ct_error *error);

/* Replaces `entries` with all of a shard's. */
ct_status ct_read_shard(ct_store_reader *reader, unsigned shard, ct_buffer *entries,
                        ct_error *error);

/* The summaries of a summed slot. */
ct_status ct_read_summaries(ct_store_reader *reader, ct_slot slot, MDB_val *summaries,
                            ct_error *error);

static inline const char *ct_record_fen(const ct_record *record) {
    return (const char *)(record->moves + record->plies);
}

#endif
