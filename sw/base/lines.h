/* Reads a text file by lines, however it was saved: LF, CRLF or CR; in any encoding that
 * base/text.h knows; with or without DOS's end-of-file mark. */
#ifndef CT_BASE_LINES_H
#define CT_BASE_LINES_H

#include "chiptest/status.h"

#include <stdbool.h>
#include <stdio.h>

enum { CT_MAX_LINE = 65536 };

typedef struct {
    const char *name;     /* for messages */
    unsigned long number; /* of the line in `text`, from 1 */
    char *text;           /* UTF-8, without the blanks around it; the caller may change it */
    size_t longest;       /* a line's most bytes: CT_MAX_LINE, unless the caller raises it */

    struct ct_lines_state *state;
} ct_lines;

/* The path "-" is standard input. On failure there is nothing to close. */
ct_status ct_lines_open(ct_lines *lines, const char *path, ct_error *error);

/* Sets `text` to the next line, or to NULL at the end. */
ct_status ct_lines_next(ct_lines *lines, ct_error *error);

/* Puts "FILE:LINE: " before the message, and returns CT_BAD_INPUT. */
ct_status ct_lines_blame(const ct_lines *lines, ct_error *error);

void ct_lines_close(ct_lines *lines);

/* What ct_lines_next() does with a line's bytes, for a caller that finds the lines itself. `*text`
 * needs room for CT_TEXT_GROWTH * size + 1 bytes, and moves past the first blanks. In `bytes`, the
 * marks of an end and of the byte order become spaces. */
ct_status ct_line_to_text(char *bytes, size_t size, size_t longest, char **text, ct_error *error);

#endif
