/* Entries on their way to their shards, in small batches. A batch stands alone, so it may go to a
 * work file or to another machine.
 *
 * It is read once and soon, so its code is made for speed: each of an entry's words is XORed with
 * the one before it, and loses its leading zero bytes. */
#ifndef CT_SETS_BUILD_BATCH_H
#define CT_SETS_BUILD_BATCH_H

#include "sets/header.h"

/* A batch is a whole number of words, and starts with its size and its count in 2 bytes each. An
 * entry starts with 4 bits for the size of each of its words, then its side and its role. */
enum {
    CT_BATCH_SIZE = 2048,
    CT_BATCH_HEAD = 4,
    CT_ENTRY_HEAD = 4,
    CT_ENTRY_WORDS = 2 * CT_PLANES + 1
};

/* What an entry in a batch stands for. */
typedef enum {
    CT_ITSELF,
    CT_ITS_QUIET_CHILDREN /* each legal move of the back half that takes nothing */
} ct_entry_role;

/* After false, the sender winds down. */
typedef bool ct_batch_receiver(void *context, unsigned shard, const void *batch, size_t size);

typedef struct {
    ct_entry last;
    uint32_t count, size;
} ct_open_batch;

/* One for each thread. */
typedef struct {
    ct_batch_receiver *receive;
    void *context;
    bool refused;
    ct_open_batch open[CT_SHARDS];
    uint8_t bytes[CT_SHARDS][CT_BATCH_SIZE];
} ct_batcher;

ct_status ct_batcher_open(ct_batch_receiver *receive, void *context, ct_batcher **batcher,
                          ct_error *error);
void ct_batcher_close(ct_batcher **batcher);

void ct_batcher_add(ct_batcher *batcher, const ct_entry *entry, ct_entry_role role);

/* Sends on the batches that are not full yet. */
void ct_batcher_flush(ct_batcher *batcher);

typedef struct {
    ct_entry entry;
    ct_entry_role role;
    unsigned left;
    const uint8_t *next, *end;
} ct_batch_reader;

static inline ct_batch_reader ct_batch_open(const uint8_t *batch) {
    return (ct_batch_reader){.left = (unsigned)ct_load_number(batch + 2, 2),
                             .next = batch + CT_BATCH_HEAD,
                             .end = batch + ct_load_number(batch, 2)};
}

CT_INLINE uint64_t *ct_entry_word(ct_entry *entry, int word) {
    return word < CT_PLANES       ? &entry->front.planes[word]
           : word < 2 * CT_PLANES ? &entry->back.planes[word - CT_PLANES]
                                  : &entry->paths;
}

CT_INLINE bool ct_batch_next(ct_batch_reader *reader) {
    if (!reader->left)
        return false;
    reader->left--;
    uint64_t head = ct_load_number(reader->next, CT_ENTRY_HEAD);
    reader->next += CT_ENTRY_HEAD;
#pragma GCC unroll 7
    for (int word = 0; word < CT_ENTRY_WORDS; word++, head >>= 4) {
        const unsigned size = head & 15;
        const uint64_t dropped = UINT64_MAX << 4 * size << 4 * size;
        *ct_entry_word(&reader->entry, word) ^= ct_load_number(reader->next, 8) & ~dropped;
        reader->next += size;
    }
    reader->entry.side = head & 1;
    reader->role = (ct_entry_role)(head >> 1);
    return true;
}

#endif
