/* An output file that appears whole or not at all. Until it is committed it has no name, where the
 * file system allows that, so even a kill leaves nothing behind. */
#ifndef CT_BASE_OUTPUT_H
#define CT_BASE_OUTPUT_H

#include "chiptest/status.h"

#include <limits.h>
#include <stddef.h>
#include <stdio.h>

typedef struct {
    FILE *file; /* open for reading and writing; fileno() serves for pwrite() and mmap() */
    char path[PATH_MAX];
    char draft_path[PATH_MAX + 32]; /* empty while the draft has no name */
} ct_output;

/* Refuses a path that names anything but a regular file, and follows a symbolic link to one. */
ct_status ct_output_open(ct_output *output, const char *path, ct_error *error);

/* Flushes, reports any earlier write error, and replaces `path`. Closes the output either way. */
ct_status ct_output_commit(ct_output *output, ct_error *error);

/* Does nothing on an output that is zeroed or closed. */
void ct_output_discard(ct_output *output);

/* All three steps, for content that is in memory. */
ct_status ct_write_file(const char *path, const void *bytes, size_t size, ct_error *error);

/* Makes the folder, and any above it that are missing. */
ct_status ct_make_folders(const char *folder, ct_error *error);

#endif
