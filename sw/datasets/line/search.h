/* Finds lines from one root, by A* backwards from each target. */
#ifndef CT_DATASETS_LINE_SEARCH_H
#define CT_DATASETS_LINE_SEARCH_H

#include "chiptest/datasets.h"

/* The most that a finder takes. */
#define CT_LINE_FINDER_BYTES ((uint64_t)32 << 20)

/* Use each from one thread. */
typedef struct ct_line_finder ct_line_finder;

ct_status ct_line_finder_open(const ct_position *root, const ct_set *through,
                              ct_line_finder **finder, ct_error *error);
void ct_line_finder_close(ct_line_finder *finder); /* NULL is allowed */

/* As ct_find_line(). */
ct_status ct_line_finder_find(ct_line_finder *finder, const ct_position *target,
                              ct_line_to_position *line, ct_error *error);

#endif
