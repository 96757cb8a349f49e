/* A position on its way into a set: where its key places it, its Huffman code and its paths. */
#ifndef CT_SETS_ENTRY_H
#define CT_SETS_ENTRY_H

#include "base/random.h"
#include "chiptest/codes.h"
#include "chiptest/sets.h"
#include "codes/huffman.h"

/* A shard is one range of keys: the unit of the file, of a pass and of a thread's work. */
enum { CT_SHARDS = 256 };

typedef struct {
    unsigned first, end;
} ct_shard_range;

#define CT_ALL_SHARDS ((ct_shard_range){0, CT_SHARDS})

/* In batches, entries follow each other without the words that their codes leave unused. */
typedef struct {
    uint64_t paths;
    uint32_t order;  /* its place within its shard */
    uint32_t length; /* of the code, in bits */
    uint64_t code[CT_HUFFMAN_MAX_WORDS];
} ct_entry;

/* Edwards' keys are sums of related words, so they are mixed before their bits choose a place. */
static inline unsigned ct_shard_of(uint64_t key) {
    return (unsigned)(ct_mix64(key) >> 56);
}

static inline uint32_t ct_order_of(uint64_t key) {
    return (uint32_t)(ct_mix64(key) >> 24);
}

/* Which of `slots` holds an order. It never falls as the order rises. */
static inline size_t ct_slot_of(uint32_t order, uint32_t slots) {
    return (size_t)((uint64_t)order * slots >> 32);
}

static inline bool ct_range_holds(ct_shard_range range, unsigned shard) {
    return shard - range.first < range.end - range.first;
}

static inline void ct_entry_make(ct_entry *entry, const ct_position *position, uint64_t key,
                                 uint64_t paths) {
    entry->paths = paths;
    entry->order = ct_order_of(key);
    entry->length = ct_huffman_words(position, entry->code);
}

/* The entry for a position, or for its class. Returns its shard. */
static inline unsigned ct_entry_of(ct_entry *entry, ct_position position, bool symmetry,
                                   uint64_t paths) {
    if (symmetry)
        ct_canonical(&position);
    const uint64_t key = ct_edwards_key(&position);
    ct_entry_make(entry, &position, key, paths);
    return ct_shard_of(key);
}

static inline unsigned ct_words_for_bits(unsigned bits) {
    return (bits + 63) / 64;
}

static inline size_t ct_entry_size(const ct_entry *entry) {
    return offsetof(ct_entry, code) + sizeof(uint64_t) * ct_words_for_bits(entry->length);
}

/* Compares two codes as strings of bits. Neither is the start of the other, unless they are equal,
 * so the length of one is enough. */
static inline int ct_code_compare(const uint64_t *a, const uint64_t *b, unsigned length) {
    for (unsigned i = 0; i < ct_words_for_bits(length); i++) {
        const uint64_t differing = a[i] ^ b[i];
        if (differing)
            return a[i] & differing & -differing ? 1 : -1;
    }
    return 0;
}

/* The order of a shard in the file. */
static inline int ct_entry_compare(const ct_entry *a, const ct_entry *b) {
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return ct_code_compare(a->code, b->code, a->length);
}

/* Takes counts up to CT_SET_MAX_PATHS. The result does not depend on the order of a longer sum. */
static inline uint64_t ct_add_paths(uint64_t a, uint64_t b) {
    return a + b < CT_SET_MAX_PATHS ? a + b : CT_SET_MAX_PATHS;
}

#endif
