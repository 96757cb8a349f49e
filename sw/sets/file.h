/* An open set, whose bytes are not trusted. */
#ifndef CT_SETS_FILE_H
#define CT_SETS_FILE_H

#include "sets/header.h"

#include <stdatomic.h>

struct ct_set {
    int descriptor;
    /* For look-ups, so NULL for a work file: the bytes, and a bit for each block found sound. */
    const uint8_t *map;
    atomic_uchar *verified;
    ct_set_header header;
    char name[];
};

static inline void ct_set_release(ct_set **set) {
    ct_set_close(*set);
    *set = NULL;
}

/* Opens a set without mapping it. Takes the descriptor over, even if it fails. */
ct_status ct_set_adopt(int descriptor, const char *name, ct_set **set, ct_error *error);

ct_status ct_set_read(const ct_set *set, uint64_t offset, void *bytes, size_t size,
                      ct_error *error);

/* Names the file, the shard and the fault, and returns CT_BAD_INPUT. */
ct_status ct_set_damaged(const ct_set *set, unsigned shard, const char *fault, ct_error *error);

/* CT_BAD_INPUT unless the file has these bytes at `offset`, or zeros if `expected` is NULL. */
ct_status ct_set_expect(const ct_set *set, uint64_t offset, const uint8_t *expected, uint64_t size,
                        ct_error *error);

#endif
