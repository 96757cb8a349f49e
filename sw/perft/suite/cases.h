/* The list of counts to check, and the steps by which every layout adds to it. A failure's message
 * leaves the file and the line to the caller. */
#ifndef CT_PERFT_SUITE_CASES_H
#define CT_PERFT_SUITE_CASES_H

#include "base/lines.h"
#include "chiptest/perft.h"

typedef struct {
    ct_suite_failure *cases; /* `counted` is 0; the caller frees the array */
    size_t count, room;
} ct_suite_cases;

typedef struct {
    const ct_suite *suite;
    ct_suite_cases *list;
    ct_lines lines;
    ct_setup setup;               /* the latest position, to which counts are added */
    size_t count_before_position; /* of the list */
    bool counts_optional;
} ct_suite_reader;

/* Starts a position, from a FEN or an EPD line, and adds the counts among its operations. */
ct_status ct_suite_add_position(ct_suite_reader *reader, char *text, ct_error *error);

ct_status ct_suite_add_nodes(ct_suite_reader *reader, uint64_t depth, uint64_t nodes,
                             ct_error *error);
ct_status ct_suite_add_count(ct_suite_reader *reader, uint64_t depth, const char *count,
                             ct_error *error);
/* From "3 8902". */
ct_status ct_suite_add_depth_and_count(ct_suite_reader *reader, const char *text, ct_error *error);

/* `what` names the number in the message. */
ct_status ct_suite_number(const char *text, const char *what, uint64_t *value, ct_error *error);

/* CT_BAD_INPUT if the latest position has no count, unless that is optional. */
ct_status ct_suite_end_position(ct_suite_reader *reader, ct_error *error);

/* Returns `status`, and gives bad input its file and line. */
static inline ct_status ct_suite_blame(const ct_suite_reader *reader, ct_status status,
                                       ct_error *error) {
    return status == CT_BAD_INPUT ? ct_lines_blame(&reader->lines, error) : status;
}

#endif
