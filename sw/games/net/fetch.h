/* Downloads one file. */
#ifndef CT_GAMES_NET_FETCH_H
#define CT_GAMES_NET_FETCH_H

#include "chiptest/status.h"

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *folder;
    unsigned retries; /* in a row that bring nothing new */
    unsigned timeout; /* in seconds, to connect or to stand still */
    ct_progress progress;
    void (*warn)(const char *message);
} ct_fetch_options;

typedef struct {
    uint64_t bytes;    /* the file's size */
    uint64_t received; /* in this call */
    bool was_there;
} ct_fetch_result;

/* The name that an http or https URL gets in the folder. CT_BAD_INPUT for any other. */
ct_status ct_fetch_name(const char *url, char name[NAME_MAX + 1], ct_error *error);

/* The file gets its name only when it is whole. Until then it is hidden, and a later call goes on
 * from there. CT_BAD_INPUT if the server refuses the URL; CT_FAILED once the retries are spent. */
ct_status ct_fetch(const char *url, const ct_fetch_options *options, ct_fetch_result *result,
                   ct_error *error);

#endif
