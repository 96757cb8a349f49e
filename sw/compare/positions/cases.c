#include "compare/positions/cases.h"

#include "backend/traits.h"
#include "base/array.h"
#include "base/error.h"
#include "chess/position.h"

#include <stdlib.h>

enum { USUAL_MOST_DEPTH = 12, USUAL_NODES = 100000 };

ct_compare_case ct_case_of(const ct_setup *setup) {
    return (ct_compare_case){setup->position,
                             setup->halfmove_clock,
                             setup->move_number ? setup->move_number : 1,
                             ct_passed_square_of(setup),
                             .least_depth = 1,
                             .most_depth = USUAL_MOST_DEPTH,
                             .max_nodes = USUAL_NODES};
}

ct_setup ct_setup_of_case(const ct_compare_case *each) {
    return (ct_setup){each->position, each->halfmove_clock, each->move_number, each->passed_square,
                      .chess960 = ct_needs_chess960(&each->position)};
}

ct_status ct_add_case(ct_compare_cases *list, ct_compare_case each, ct_error *error) {
    if (!ct_make_room(&list->cases, &list->room, list->count + 1, sizeof *list->cases))
        return CT_OUT_OF_MEMORY(error);
    list->cases[list->count++] = each;
    return CT_OK;
}
