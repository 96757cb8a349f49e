/* An open set, and a walk through one of its shards. */
#ifndef CT_SETS_FILE_H
#define CT_SETS_FILE_H

#include "sets/segment.h"

struct ct_set {
    int descriptor;
    const uint8_t *map; /* for look-ups; NULL for a work file */
    ct_set_header header;
    char name[];
};

/* Opens a set without mapping it. Takes the descriptor over, even if it fails. */
ct_status ct_set_adopt(int descriptor, const char *name, ct_set **set, ct_error *error);

ct_status ct_set_read(const ct_set *set, uint64_t offset, void *bytes, size_t size,
                      ct_error *error);

/* Names the file, the shard and the fault, and returns CT_BAD_INPUT. */
ct_status ct_set_damaged(const ct_set *set, unsigned shard, const char *fault, ct_error *error);

/* Finds a slot's bucket, and checks its records. */
ct_status ct_set_locate(const ct_set *set, unsigned shard, const uint8_t slot[CT_SLOT_SIZE],
                        ct_bucket *bucket, ct_error *error);
ct_status ct_set_verify(const ct_set *set, unsigned shard, size_t slot, const ct_bucket *bucket,
                        const uint8_t *records, ct_error *error);
ct_status ct_set_next_record(const ct_set *set, unsigned shard, ct_bit_reader *records,
                             ct_position *position, uint64_t *paths, ct_error *error);

enum { CT_CURSOR_WINDOW = 64 * 1024 };

/* Reads through small windows and not the map, so a sweep leaves nothing resident. Start zeroed. */
typedef struct {
    ct_position position;
    uint64_t paths; /* 0 at the shard's end */

    const ct_set *set;
    unsigned shard;
    uint32_t next_slot;
    uint64_t passed;
    ct_bit_reader records;
    uint8_t table[CT_SET_PAGE];
    uint8_t *window;
    uint64_t window_start, window_end; /* in the segment */
} ct_cursor;

/* Stands before the shard's first position. */
void ct_cursor_start(ct_cursor *cursor, const ct_set *set, unsigned shard);
ct_status ct_cursor_next(ct_cursor *cursor, ct_error *error);

/* Also turns the position into `entry`, and checks that it belongs after the one held there. */
ct_status ct_cursor_next_entry(ct_cursor *cursor, ct_entry *entry, ct_error *error);
void ct_cursor_free(ct_cursor *cursor);

#endif
