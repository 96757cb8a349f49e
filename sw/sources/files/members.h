/* The members of an archive; any other file is its own one member. members_libarchive.c does this
 * where that library is installed, and members_plain.c, which knows only gzip and zstd, elsewhere.
 * A message gives the cause alone, without the file's name. */
#ifndef CT_SOURCES_FILES_MEMBERS_H
#define CT_SOURCES_FILES_MEMBERS_H

#include "base/text.h"

#include <stdint.h>

typedef struct ct_members ct_members;

typedef struct {
    bool found, encrypted;
    const char *path; /* inside the archive; NULL if the file is none */
} ct_member;

/* The descriptor stays the caller's. Close the result even if this fails. */
ct_status ct_members_open(int file, uint64_t memory, ct_members **members, ct_error *error);

/* Goes on to the first or next member that is a file, and is not hidden. */
ct_status ct_members_next(ct_members *members, ct_member *member, ct_error *error);

/* Of the present member; the context is a ct_members. */
ct_byte_source ct_members_read;

/* How much of the file itself has been read. */
uint64_t ct_members_offset(const ct_members *members);

void ct_members_close(ct_members *members); /* NULL is allowed */

#endif
