/* The transposition table: pairs of entries, found by Edwards' key. */
#ifndef CT_ENGINE_TABLE_H
#define CT_ENGINE_TABLE_H

#include "chiptest/search.h"

enum { CT_LOWER_BOUND = 1, CT_UPPER_BOUND = 2, CT_EXACT = 3, CT_AGES = 64 };

typedef struct {
    uint64_t key;
    ct_move move;
    int16_t score; /* a mate's distance counts from this position */

    uint8_t depth;
    uint8_t bound : 2, age : 6;
} ct_table_entry;

typedef struct {
    ct_table_entry (*pairs)[2];
    size_t count;
    unsigned age; /* of the running search */
} ct_table;

ct_status ct_table_open(ct_table *table, unsigned megabytes, ct_error *error);
void ct_table_close(ct_table *table);
void ct_table_clear(ct_table *table);

/* The share of the entries that the running search has written. */
unsigned ct_table_permille(const ct_table *table);

static inline ct_table_entry *ct_table_pair(const ct_table *table, uint64_t key) {
    return table->pairs[(size_t)((unsigned __int128)key * table->count >> 64)];
}

/* A copy of the position's entry, or one with no bound and no move. */
static inline ct_table_entry ct_table_find(const ct_table *table, uint64_t key) {
    const ct_table_entry *pair = ct_table_pair(table, key);
    const ct_table_entry *entry = &pair[pair[1].key == key];
    return entry->key == key ? *entry : (ct_table_entry){0};
}

/* The first of a pair keeps the deepest result of this search, and the second the latest. */
static inline void ct_table_store(ct_table *table, ct_table_entry entry) {
    ct_table_entry *pair = ct_table_pair(table, entry.key);
    const bool keep_first = (pair[0].age == table->age) & (pair[0].depth > entry.depth);
    ct_table_entry *slot =
        &pair[(pair[0].key != entry.key) & ((pair[1].key == entry.key) | keep_first)];
    if (slot->key == entry.key) {
        if (entry.bound != CT_EXACT && slot->age == table->age && slot->depth > entry.depth + 3)
            return;
        entry.move = entry.move ? entry.move : slot->move;
    }
    entry.age = table->age;
    *slot = entry;
}

#endif
