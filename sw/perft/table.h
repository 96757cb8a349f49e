/* The hash table of subtree counts. Threads share it without locks. */
#ifndef CT_PERFT_TABLE_H
#define CT_PERFT_TABLE_H

#include "perft/counts.h"

#include <stdatomic.h>

enum { CT_PERFT_WAYS = 4 };

/* `seal` is the key's first word XOR `data`, so two halves of different writes match no key. */
typedef struct {
    _Atomic uint64_t seal, data;
} ct_perft_entry;

typedef struct {
    ct_perft_entry (*buckets)[CT_PERFT_WAYS]; /* NULL for no table */
    size_t bucket_count;
} ct_perft_table;

/* 128 bits that stand for a position and a depth. */
typedef struct {
    uint64_t first, second;
} ct_perft_key;

/* 0 megabytes gives no table. CT_FAILED if the memory is not there. */
ct_status ct_perft_table_open(ct_perft_table *table, unsigned megabytes, ct_error *error);
void ct_perft_table_close(ct_perft_table *table);

ct_perft_key ct_perft_key_of(const ct_position *position, unsigned depth);
void ct_perft_table_prefetch(const ct_perft_table *table, const ct_perft_key *keys, unsigned count);

/* Both deal in the first `fields` fields of the tally. */
bool ct_perft_table_find(const ct_perft_table *table, ct_perft_key key, int fields,
                         ct_perft_tally *tally);
void ct_perft_table_store(const ct_perft_table *table, ct_perft_key key, unsigned depth, int fields,
                          const ct_perft_tally *tally);

#endif
