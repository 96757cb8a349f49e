/* The bytes of a file or a pipe, or of each member of an archive, whatever compressed them. */
#ifndef CT_SOURCES_FILES_STREAM_H
#define CT_SOURCES_FILES_STREAM_H

#include "sources/files/members.h"

#include <limits.h>

typedef struct {
    const char *path;          /* NULL while it is closed */
    char name[PATH_MAX + 256]; /* for messages: "games.zip(round1.pgn)" */
    bool is_member;            /* of an archive that can hold several */
    ct_text_reader text;       /* gives the member's bytes */

    int file;
    ct_members *members;
} ct_stream;

/* The path "-" is standard input. `memory` bounds zstd's window. Close it even if this fails. */
ct_status ct_stream_open(ct_stream *stream, const char *path, uint64_t memory, ct_error *error);

/* Goes on to the first or next member. */
ct_status ct_stream_next(ct_stream *stream, bool *found, ct_error *error);

/* How much of the file itself has been read. */
uint64_t ct_stream_offset(const ct_stream *stream);

void ct_stream_close(ct_stream *stream);

#endif
