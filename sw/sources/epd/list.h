/* A list of positions in FEN or EPD, one a line, read from a chunk in memory so that threads can
 * share a file. */
#ifndef CT_SOURCES_EPD_LIST_H
#define CT_SOURCES_EPD_LIST_H

#include "chiptest/chess.h"

/* The shorter, for when memory is short, still holds the longest line. */
enum { CT_LIST_CHUNK = 1 << 20, CT_SHORT_LIST_CHUNK = 128 << 10 };

typedef struct {
    ct_position position;
    uint64_t paths;   /* 1, or what the operation `paths` says */
    const char *text; /* in the chunk, without the blanks around it, and with no NUL after it */
    size_t length;
} ct_list_line;

typedef struct {
    void *context;
    void (*line)(void *context, const ct_list_line *line);
    /* Hears what was dropped from the FEN at `at`. */
    void (*warn)(void *context, const char *at, const char *warning);
} ct_list_listener;

/* The text is whole lines; a NUL follows it. It is changed as by ct_line_to_text(). On failure
 * `*stop` points into the bad line. */
ct_status ct_list_read(char *text, size_t size, const ct_list_listener *listener, const char **stop,
                       ct_error *error);

/* Whether a file that starts with these bytes has a FEN's board first, after any comments. */
bool ct_list_is_likely(const char *start, size_t size);

#endif
