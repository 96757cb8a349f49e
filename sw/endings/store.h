/* A folder of tables: brings onto the shelf what a question needs. */
#ifndef CT_ENDINGS_STORE_H
#define CT_ENDINGS_STORE_H

#include "endings/shelf.h"

#include <limits.h>

struct ct_endings {
    char folder[PATH_MAX - 2 * CT_TABLE_NAME_SIZE];
    ct_endings_options options;
    ct_shelf shelf;
};

/* How much of an ending must be on the shelf. */
typedef enum {
    CT_OWN_TABLE,
    CT_NEXT_TABLES, /* also those that one capture or promotion leads to */
    CT_LATER_TABLES /* and those that two do */
} ct_reach;

/* Checks the position, then reads or solves its tables. Others may leave the shelf. */
ct_status ct_endings_require(ct_endings *endings, const ct_position *position, ct_reach reach,
                             ct_error *error);

/* The table of a position that has been required. */
const ct_tablebase *ct_endings_table(const ct_endings *endings, const ct_position *position);

void ct_endings_report(const ct_endings *endings, double done);

#endif
