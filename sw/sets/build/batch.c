#include "sets/build/batch.h"

#include "base/error.h"

#include <stdlib.h>

ct_status ct_batcher_open(ct_batch_receiver *receive, void *context, ct_batcher **batcher,
                          ct_error *error) {
    *batcher = calloc(1, sizeof **batcher);
    if (!*batcher)
        return CT_OUT_OF_MEMORY(error);
    (*batcher)->receive = receive;
    (*batcher)->context = context;
    return CT_OK;
}

void ct_batcher_close(ct_batcher **batcher) {
    free(*batcher);
    *batcher = NULL;
}

static void send_batch(ct_batcher *batcher, unsigned shard) {
    uint8_t *bytes = batcher->bytes[shard];
    /* The reader takes a whole word at a time, and the last may have no bytes of its own. */
    const size_t size = 8 * (size_t)(ct_parts_for(batcher->open[shard].size, 8) + 1);
    ct_store_number(bytes, size, 2);
    ct_store_number(bytes + 2, batcher->open[shard].count, 2);
    if (!batcher->refused)
        batcher->refused = !batcher->receive(batcher->context, shard, bytes, size);
    batcher->open[shard].count = 0;
}

void ct_batcher_add(ct_batcher *batcher, const ct_entry *entry, ct_entry_role role) {
    const unsigned shard = ct_shard_of(entry);
    ct_open_batch *open = &batcher->open[shard];
    if (!open->count++) {
        open->last = (ct_entry){0};
        open->size = CT_BATCH_HEAD;
    }
    ct_entry added = *entry, last = open->last;
    uint8_t *start = batcher->bytes[shard] + open->size, *at = start + CT_ENTRY_HEAD;
    uint64_t head = (uint64_t)(added.side | role << 1) << 4 * CT_ENTRY_WORDS;
#pragma GCC unroll 7
    for (int word = 0; word < CT_ENTRY_WORDS; word++) {
        const uint64_t changes = *ct_entry_word(&added, word) ^ *ct_entry_word(&last, word);
        const uint64_t size = (uint64_t)ct_last_square(changes | 1) / 8 + (changes != 0);
        ct_store_number(at, changes, 8);
        at += size;
        head |= size << 4 * word;
    }
    ct_store_number(start, head, CT_ENTRY_HEAD);
    open->last = added;
    open->size += (uint32_t)(at - start);
    if (open->size > CT_BATCH_SIZE - CT_ENTRY_HEAD - 8 * (CT_ENTRY_WORDS + 1))
        send_batch(batcher, shard);
}

void ct_batcher_flush(ct_batcher *batcher) {
    for (unsigned shard = 0; shard < CT_SHARDS; shard++)
        if (batcher->open[shard].count)
            send_batch(batcher, shard);
}
