/* The positions of lists and games, read on threads and handed over a part of a file at a time. A
 * part keeps a game as its moves, since the positions would take forty times the memory. */
#ifndef CT_DATASETS_READING_H
#define CT_DATASETS_READING_H

#include "datasets/job.h"
#include "sources/files/load.h"

/* Plans for threads that each hold a part of a file, its records, and `more` bytes. */
ct_status ct_plan_reading(const ct_set_options *options, uint64_t more, ct_thread_plan *plan,
                          ct_error *error);

/* Walks the records of a part. Start as {.next, .end}. */
typedef struct {
    const char *next, *end;
    ct_list_line at; /* a game's position has no text */
    size_t moves_left;
} ct_part_cursor;

/* False at the end. */
bool ct_part_next(ct_part_cursor *cursor);

/* As in ct_game_sink. The bytes are the part's records, until `finish` changes them. */
typedef struct {
    ct_status (*finish)(void *context, ct_buffer *records, ct_error *error);
    ct_status (*deliver)(void *context, const char *bytes, size_t size, ct_error *error);
    void *context;
} ct_part_sink;

/* CT_BAD_INPUT also if the sources' filters leave no position, or meet no game. */
ct_status ct_read_sources(const ct_set_sources *sources, const ct_thread_plan *plan,
                          ct_progress progress, const ct_part_sink *sink,
                          ct_set_source_counts *counts, ct_error *error);

#define CT_NO_GAMES_TO_CHOOSE(error)                                                               \
    CT_FAIL(error, CT_BAD_INPUT, "plies and ratings choose among games, and the files hold none")

#endif
