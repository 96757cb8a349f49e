/* Reads games and lists of positions on threads, and hands them over in the order of the files. */
#ifndef CT_SOURCES_FILES_LOAD_H
#define CT_SOURCES_FILES_LOAD_H

#include "chiptest/backend.h"
#include "sources/epd/list.h"
#include "sources/game.h"

typedef struct {
    const char *const *paths;    /* files, folders or "-"; ends with NULL */
    unsigned min_elo, min_moves; /* for both players */
    unsigned threads;
    uint64_t memory; /* the most bytes for a zstd file's window; 0 is all that is available */
    ct_backend_spec backend; /* a chip plays every move again */
    ct_progress progress;
    void (*warn)(void *context, const char *message); /* one thread at a time; may be NULL */
    void *warn_context;
} ct_load_options;

typedef struct {
    uint64_t games, lines;
    uint64_t skipped[CT_SKIP_REASONS];
    ct_board_figures board;
} ct_load_counts;

/* Each thread takes a part of a file at a time, and `encode` turns its games into bytes; if that is
 * NULL, they become packed blocks. `deliver` gets the bytes, a part at a time, in order. */
typedef struct {
    ct_status (*encode)(void *context, const ct_game *game, ct_buffer *out, ct_error *error);
    ct_status (*deliver)(void *context, const char *bytes, size_t size, ct_error *error);
    void *context;
    /* With this, a file may also be a list. A line's text lives until its part is delivered. */
    void (*encode_line)(const ct_list_line *line, ct_buffer *out);
    /* If set, may change a whole part's bytes, on the thread that made them. */
    ct_status (*finish)(void *context, ct_buffer *out, ct_error *error);
} ct_game_sink;

/* Bad games are counted, and named to `warn`. CT_BAD_INPUT for a file with no games, a damaged
 * one, a bad line in a list, or if every game is bad. CT_DIFFERENCE if the chip disagrees about a
 * move. */
ct_status ct_load_games(const ct_load_options *options, const ct_game_sink *sink,
                        ct_load_counts *counts, ct_error *error);

#define CT_NOTHING_KEPT(error) CT_FAIL(error, CT_BAD_INPUT, "no game passes the filters")

#endif
