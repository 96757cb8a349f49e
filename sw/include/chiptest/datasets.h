#ifndef CHIPTEST_DATASETS_H
#define CHIPTEST_DATASETS_H

#include "chiptest/sets.h"

#include <stdio.h>

/* ==== Sets as data ====
 *
 * These calls stream within the options' memory, and take fewer threads where it is short. No
 * result depends on either. They write and fail as the calls on sets do. */

/* Both bounds belong to it. A range that is not `given` holds every number. */
typedef struct {
    bool given;
    int64_t least, most;
} ct_set_range;

/* ---- From files ---- */

/* A path is a list in FEN or EPD, PGN or packed games, plain or compressed; a folder or an archive
 * of those; or "-" for standard input. A line of a list has one path, or as many as its operation
 * `paths` says. A game gives one to each of its positions. Bad games are skipped with a warning. */
typedef struct {
    const char *const *paths; /* ends with NULL */
    ct_set_range plies;       /* which positions of a game, whose first is at ply 0 */
    unsigned min_elo;         /* of both players */
    void (*warn)(void *context, const char *message); /* one thread at a time; may be NULL */
    void *context;
} ct_set_sources;

typedef struct {
    uint64_t lines, games, skipped_games;
} ct_set_source_counts;

/* ct_set_build(), with each position of the sources as a root in place of `search->root`. Here a
 * source may also be a set. CT_BAD_INPUT for a bad line, a damaged file, a file with no positions,
 * or if the result would replace a source that is no set. */
ct_status ct_set_build_from(const ct_set_sources *sources, const ct_set_search *search,
                            const ct_set_options *options, ct_set_source_counts *counts,
                            ct_set_info *info, ct_error *error);

typedef struct {
    uint64_t found, missing;
    ct_set_source_counts read;
} ct_set_answers;

/* Looks up each position of the sources. Unless `out` is NULL, it gets a line for each, in their
 * order: "found" or "missing", a tab, the paths, a tab, and the list's line or the game's FEN. The
 * options' path is not read. */
ct_status ct_set_find_from(const ct_set *set, const ct_set_sources *sources,
                           const ct_set_options *options, FILE *out, ct_set_answers *answers,
                           ct_error *error);

/* ---- Choosing ---- */

/* Keeps `count` positions, or all if there are no more. Every such choice is equally likely,
 * whatever the paths, and one set and seed always give the same. */
ct_status ct_set_sample(const ct_set *set, uint64_t count, uint64_t seed,
                        const ct_set_options *options, ct_set_info *info, ct_error *error);

/* A position must meet them all. */
typedef struct {
    /* White's men, then black's, as "KRPKR"; or several, as "KRPKR,KRKRP". NULL for any. In a set
     * with symmetry either colour may have either part. */
    const char *material;
    ct_set_range men;         /* kings and pawns included */
    ct_set_range side;        /* to move: CT_WHITE or CT_BLACK */
    ct_set_range check;       /* 1 if it is in check, else 0 */
    ct_set_range legal_moves; /* mate is check with none */
    ct_set_range paths;
    ct_set_range score;    /* in centipawns, for the side to move */
    unsigned search_depth; /* of the search that gives the score; 0 for the static evaluation */
} ct_set_conditions;

/* CT_BAD_INPUT for unreadable material, or for a side in a set with symmetry. */
ct_status ct_set_filter(const ct_set *set, const ct_set_conditions *conditions,
                        const ct_set_options *options, ct_set_info *info, ct_error *error);

/* ---- A line of moves to a position ---- */

enum { CT_MAX_LINE_TO_POSITION = 1024 };

typedef enum {
    CT_LINE_UNKNOWN,    /* the search reached its limit */
    CT_LINE_IMPOSSIBLE, /* proved */
    CT_LINE_SHORTEST,
    CT_LINE_FOUND /* a shorter one may exist */
} ct_line_result;

typedef struct {
    ct_line_result result;
    unsigned plies;
    ct_move moves[CT_MAX_LINE_TO_POSITION];
} ct_line_to_position;

/* Takes the shortest line whose positions are all in `through`, apart from its two ends. If there
 * is none, or `through` is NULL, it searches among all moves. */
ct_status ct_find_line(const ct_position *root, const ct_position *target, const ct_set *through,
                       ct_line_to_position *line, ct_error *error);

/* ---- As text ---- */

typedef enum { CT_DUMP_FEN, CT_DUMP_EPD, CT_DUMP_CSV } ct_dump_format;

enum { CT_MAX_DUMP_PERFT = 12 };

/* docs/sets.md shows each label in each format. */
typedef struct {
    ct_dump_format format;
    bool paths;
    unsigned perft_depth;    /* the counts from depth 1 to this */
    bool score;              /* the static evaluation, unless there is a search */
    unsigned search_depth;   /* its score and best move */
    const ct_position *root; /* a line from here, as ct_find_line() gives it; or NULL */
    const ct_set *through;
} ct_set_labels;

/* Writes a line for each position, in the file's order, to the options' path, or to `out` if that
 * is NULL. CT_BAD_INPUT for lines of moves to a set with symmetry. */
ct_status ct_set_dump(const ct_set *set, const ct_set_labels *labels, const ct_set_options *options,
                      FILE *out, ct_error *error);

#endif
