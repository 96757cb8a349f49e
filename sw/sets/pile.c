#include "sets/pile.h"

#include "base/error.h"

#include <stdlib.h>

static size_t words_in(const ct_entry *entry) {
    return ct_entry_size(entry) / sizeof(uint64_t);
}

static ct_entry *entry_at(const ct_pile *pile, size_t word) {
    return (ct_entry *)(pile->words + word);
}

ct_status ct_pile_add(ct_pile *pile, const ct_entry *entry, ct_error *error) {
    const size_t longest = sizeof *entry / sizeof(uint64_t);
    if (pile->used + longest > pile->capacity) {
        const size_t capacity = pile->capacity + pile->capacity / 4 + 8 * longest;
        uint64_t *words = realloc(pile->words, capacity * sizeof *words);
        if (!words)
            return CT_OUT_OF_MEMORY(error);
        pile->words = words;
        pile->capacity = capacity;
    }
    *entry_at(pile, pile->used) = *entry;
    pile->used += words_in(entry);
    pile->count++;
    return CT_OK;
}

ct_status ct_pile_encode(const ct_pile *pile, unsigned shard, ct_segment *segment,
                         ct_error *error) {
    CT_TRY(ct_segment_start(segment, shard, pile->count, error));
    for (size_t word = 0; word < pile->used; word += words_in(entry_at(pile, word)))
        CT_TRY(ct_segment_add(segment, entry_at(pile, word), error));
    return CT_OK;
}

/* A ticket is an entry's order above its place in the pile, so most compare without the entry. */
static int compare_tickets(const void *left, const void *right, void *pile) {
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    if ((a ^ b) >> 32)
        return a < b ? -1 : 1;
    return ct_entry_compare(entry_at(pile, (uint32_t)a), entry_at(pile, (uint32_t)b));
}

/* Returns how many distinct entries there are, and puts their tickets first. */
static size_t sort_tickets(ct_pile *pile, uint64_t *tickets) {
    size_t count = 0, distinct = 0;
    for (size_t word = 0; word < pile->used; word += words_in(entry_at(pile, word)))
        tickets[count++] = (uint64_t)entry_at(pile, word)->order << 32 | word;
    qsort_r(tickets, count, sizeof *tickets, compare_tickets, pile);
    for (size_t i = 0; i < count; i++) {
        if (!distinct || compare_tickets(&tickets[distinct - 1], &tickets[i], pile)) {
            tickets[distinct++] = tickets[i];
            continue;
        }
        ct_entry *kept = entry_at(pile, (uint32_t)tickets[distinct - 1]);
        kept->paths = ct_add_paths(kept->paths, entry_at(pile, (uint32_t)tickets[i])->paths);
    }
    return distinct;
}

ct_status ct_pile_sort_and_encode(ct_pile *pile, unsigned shard, ct_segment *segment,
                                  ct_error *error) {
    uint64_t *tickets = calloc((size_t)pile->count + 1, sizeof *tickets);
    if (!tickets)
        return CT_OUT_OF_MEMORY(error);
    const size_t distinct = sort_tickets(pile, tickets);
    ct_status status = ct_segment_start(segment, shard, distinct, error);
    for (size_t i = 0; i < distinct && status == CT_OK; i++)
        status = ct_segment_add(segment, entry_at(pile, (uint32_t)tickets[i]), error);
    free(tickets);
    return status;
}

void ct_pile_free(ct_pile *pile) {
    free(pile->words);
    *pile = (ct_pile){0};
}
