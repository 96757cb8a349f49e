#ifndef CHIPTEST_SETS_H
#define CHIPTEST_SETS_H

#include "chiptest/backend.h"

/* ==== Position sets ====
 *
 * A set is a file of distinct positions, each with a count of its paths. Its bytes depend on that
 * content alone. A call that writes one replaces the file whole or not at all, and gives CT_FAILED,
 * with what it needs, if the memory or the disk is too small. A call that meets a damaged part of
 * a set gives CT_BAD_INPUT. */

/* Path counts stop here, so this value means "as many or more". */
#define CT_SET_MAX_PATHS ((uint64_t)INT64_MAX)

enum { CT_SET_MAX_DEPTH = 255 };

/* A job that only counts sets `positions` and `symmetry`, and leaves the rest 0. */
typedef struct {
    uint64_t positions;
    uint64_t bytes;
    uint64_t paths;     /* of all the positions together */
    uint64_t code_bits; /* of all the positions' codes in the file together */
    uint64_t listed;    /* the positions kept as piece lists, which only version 1 has */
    bool symmetry;      /* each position stands for its class */
    /* Only from ct_set_build() on a chip: */
    uint64_t generated; /* the positions that it gave, repeats included */
    ct_board_figures board;
    unsigned version; /* of the file's format. Every version is read, and the newest is written */
} ct_set_info;

/* ---- Reading. Threads may share an open set. ---- */

typedef struct ct_set ct_set;

/* Checks the header and maps the file, which nobody may shorten until it is closed. */
ct_status ct_set_open(const char *path, ct_set **set, ct_error *error);
void ct_set_close(ct_set *set); /* NULL is allowed */

ct_set_info ct_set_describe(const ct_set *set);

/* Sets `*paths`, to 0 if the set lacks the position (or its class). Either way that is CT_OK. */
ct_status ct_set_find(const ct_set *set, const ct_position *position, uint64_t *paths,
                      ct_error *error);

/* ct_set_find() for `count` positions. It overlaps their waits for memory, and so is faster. */
ct_status ct_set_find_many(const ct_set *set, const ct_position *positions, size_t count,
                           uint64_t *paths, ct_error *error);

/* Calls `visit` for each position, in the file's order. Stops at a result other than CT_OK, and
 * returns it. */
typedef ct_status ct_set_visitor(void *context, const ct_position *position, uint64_t paths,
                                 ct_error *error);
ct_status ct_set_visit(const ct_set *set, ct_set_visitor *visit, void *context, ct_error *error);

/* Reads in the file's order, in which the positions have indices from 0. Use a reader from one
 * thread at a time; a set may have any number of them, and must outlive them. */
typedef struct ct_set_reader ct_set_reader;

ct_status ct_set_reader_open(const ct_set *set, ct_set_reader **reader, ct_error *error);
void ct_set_reader_close(ct_set_reader *reader); /* NULL is allowed */

/* Makes `index` the next position. Any index beyond the last one is the end. In a file of version 1
 * this is slow, unless the indices ascend. */
ct_status ct_set_reader_seek(ct_set_reader *reader, uint64_t index, ct_error *error);

/* At the end `*paths` is 0, and `position` is as it was. */
ct_status ct_set_reader_next(ct_set_reader *reader, ct_position *position, uint64_t *paths,
                             ct_error *error);

/* Checks every byte of the file. */
ct_status ct_set_check(const ct_set *set, ct_progress progress, ct_error *error);

/* ---- Writing ---- */

/* CT_BAD_INPUT if `path` has another format's ending, or names a file that is neither a set nor
 * empty. Its folder is made if it is missing. Work files have no name. They lie in that folder, or
 * else in $TMPDIR or /tmp. */
typedef struct {
    const char *path; /* the set to write; NULL only counts its positions */
    unsigned threads; /* 0 is 1 */
    uint64_t memory;  /* in bytes; 0 is half of what the process can still take */
    ct_progress progress;
    bool force; /* replace a file that is no set */
} ct_set_options;

typedef struct {
    ct_position root;
    unsigned depth;  /* at most CT_SET_MAX_DEPTH */
    bool cumulative; /* plies 0 to `depth`, not `depth` alone */
    bool symmetry;   /* one position of each class */
    ct_backend_spec backend;
} ct_set_search;

/* The positions that the backend's moves reach. Also fails as the backend's calls do. */
ct_status ct_set_build(const ct_set_search *search, const ct_set_options *options,
                       ct_set_info *info, ct_error *error);

typedef enum { CT_SET_UNION, CT_SET_INTERSECT, CT_SET_DIFF } ct_set_operation;

/* A union adds the paths, and the others keep those of `a`. The result may replace either file.
 * CT_BAD_INPUT if only one of the sets has symmetry. */
ct_status ct_set_combine(ct_set_operation operation, const ct_set *a, const ct_set *b,
                         const ct_set_options *options, ct_set_info *info, ct_error *error);

/* The same for `count` sets, from 1. A difference is the first set less all the others. */
ct_status ct_set_combine_many(ct_set_operation operation, const ct_set *const *sets, size_t count,
                              const ct_set_options *options, ct_set_info *info, ct_error *error);

typedef struct {
    ct_position position;
    uint64_t paths;
    uint64_t index;  /* in the file's order */
    unsigned thread; /* which of the options' threads asks, from 0 */
} ct_set_member;

/* Sets `*keep`. It is asked once for each position, in no stated order, by several threads. */
typedef ct_status ct_set_chooser(void *context, const ct_set_member *member, bool *keep,
                                 ct_error *error);

/* The positions that `choose` keeps, with their paths and the set's symmetry. Stops at a result
 * other than CT_OK, and returns it. The result may replace the set's file. */
ct_status ct_set_select(const ct_set *set, ct_set_chooser *choose, void *context,
                        const ct_set_options *options, ct_set_info *info, ct_error *error);

/* Makes a set of positions that come in any order. Use a builder from one thread at a time. After
 * CT_FAILED, and once it is finished or expanded, only ct_set_builder_close() is of use. */
typedef struct ct_set_builder ct_set_builder;

ct_status ct_set_builder_open(bool symmetry, const ct_set_options *options,
                              ct_set_builder **builder, ct_error *error);

/* The paths of a repeated position add up. CT_BAD_INPUT for an impossible position or no paths. */
ct_status ct_set_builder_add(ct_set_builder *builder, const ct_position *position, uint64_t paths,
                             ct_error *error);
ct_status ct_set_builder_finish(ct_set_builder *builder, ct_set_info *info, ct_error *error);

/* Finishes as ct_set_build() would, if each position were a root that has its paths already.
 * `search->root` is not read, and `search->symmetry` must be the builder's. */
ct_status ct_set_builder_expand(ct_set_builder *builder, const ct_set_search *search,
                                ct_set_info *info, ct_error *error);

void ct_set_builder_close(ct_set_builder *builder); /* NULL is allowed */

#endif
