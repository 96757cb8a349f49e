/* Reads game files on threads, and hands the games over in the order of the files. */
#ifndef CT_SOURCES_FILES_LOAD_H
#define CT_SOURCES_FILES_LOAD_H

#include "chiptest/backend.h"
#include "sources/game.h"

typedef struct {
    const char *const *paths;    /* files, folders or "-"; ends with NULL */
    unsigned min_elo, min_moves; /* for both players */
    unsigned threads;
    uint64_t memory; /* the most bytes for a zstd file's window; 0 is all that is available */
    ct_backend_spec backend; /* a chip plays every move again */
    ct_progress progress;
    void (*warn)(const char *format, ...) CT_PRINTF(1); /* one thread at a time */
} ct_load_options;

typedef struct {
    uint64_t games;
    uint64_t skipped[CT_SKIP_REASONS];
    ct_board_figures board;
} ct_load_counts;

/* Each thread takes a part of a file at a time, and `encode` turns its games into bytes; if that is
 * NULL, they become packed blocks. `deliver` gets the bytes, a part at a time, in order. */
typedef struct {
    ct_status (*encode)(const ct_game *game, ct_buffer *out, ct_error *error);
    ct_status (*deliver)(void *context, const char *bytes, size_t size, ct_error *error);
    void *context;
} ct_game_sink;

/* Bad games are counted, and named to `warn`. CT_BAD_INPUT for a file with no games, a damaged
 * one, or if every game is bad. CT_DIFFERENCE if the chip disagrees about a move. */
ct_status ct_load_games(const ct_load_options *options, const ct_game_sink *sink,
                        ct_load_counts *counts, ct_error *error);

#define CT_NOTHING_KEPT(error) CT_FAIL(error, CT_BAD_INPUT, "no game passes the filters")

#endif
