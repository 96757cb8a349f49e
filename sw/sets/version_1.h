/* Reading the first version of the file: whole codes, in the buckets of a hash table. */
#ifndef CT_SETS_VERSION_1_H
#define CT_SETS_VERSION_1_H

#include "sets/file.h"

/* Start zeroed, but for `set`. */
typedef struct {
    const ct_set *set;
    ct_position position;
    uint64_t paths; /* 0 at the end */

    unsigned shard;
    uint32_t next_slot;
    uint64_t passed;    /* of the shard's positions */
    ct_set_info totals; /* of all the records read */
    uint64_t bucket_offset;
    ct_bit_reader records;
    uint8_t table[CT_SET_PAGE];
    uint8_t *window;
    size_t capacity;
    uint64_t window_start, window_end; /* in the segment */
} ct_version_1_cursor;

/* A bucket does not tell its index, so this reads on from the cursor or from the shard's start. */
ct_status ct_version_1_seek(ct_version_1_cursor *cursor, uint64_t index, ct_error *error);
ct_status ct_version_1_next(ct_version_1_cursor *cursor, ct_error *error);
void ct_version_1_free(ct_version_1_cursor *cursor);

/* Leaves `*paths` alone if the set lacks the position. */
ct_status ct_version_1_find(const ct_set *set, const ct_position *position, uint64_t *paths,
                            ct_error *error);
ct_status ct_version_1_check(const ct_set *set, ct_progress progress, ct_error *error);

#endif
