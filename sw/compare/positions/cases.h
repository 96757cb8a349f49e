/* A list of positions to compare on. */
#ifndef CT_COMPARE_POSITIONS_CASES_H
#define CT_COMPARE_POSITIONS_CASES_H

#include "chiptest/chess.h"

typedef struct {
    ct_position position;
    unsigned halfmove_clock, move_number;
    uint8_t passed_square;
    unsigned least_depth, most_depth; /* between these, it goes as deep as the nodes allow */
    uint64_t max_nodes;
} ct_compare_case;

/* Start zeroed, and free `cases`. */
typedef struct {
    ct_compare_case *cases;
    size_t count, room;
} ct_compare_cases;

/* With the usual depths and nodes. */
ct_compare_case ct_case_of(const ct_setup *setup);
ct_setup ct_setup_of_case(const ct_compare_case *each);

ct_status ct_add_case(ct_compare_cases *list, ct_compare_case each, ct_error *error);

#endif
