#include "compare/positions/suite.h"

#include "base/error.h"
#include "count/count.h"
#include "perft/suite/read.h"

#include <stdlib.h>
#include <sys/param.h>

enum { MOST_NODES_OF_A_FIRST_COUNT = 10000000 };

/* A wrong count is no side's fault, since each is held to the software generator. */
static ct_status check_count(const ct_suite_failure *count, const char *path, ct_error *error) {
    const uint64_t nodes = count->depth ? ct_count_leaves(&count->position, count->depth, true) : 1;
    if (nodes == count->expected)
        return CT_OK;
    return CT_FAIL(error, CT_BAD_INPUT,
                   "%s:%lu: the suite is wrong: the count at depth %u is %ju, not %ju",
                   strcmp(path, "-") ? path : "standard input", count->line, count->depth,
                   (uintmax_t)nodes, (uintmax_t)count->expected);
}

static ct_status add_position(ct_compare_cases *list, const ct_check_job *job,
                              const ct_suite_failure *first, const ct_suite_failure *end,
                              uint64_t *unreached, ct_error *error) {
    ct_compare_case each =
        ct_case_of(&(ct_setup){first->position, first->halfmove_clock, first->move_number,
                               .passed_square = first->passed_square});
    unsigned shallowest = CT_MAX_PERFT_DEPTH, deepest = 0;
    for (const ct_suite_failure *count = first; count < end; count++) {
        shallowest = count->depth ? MIN(shallowest, count->depth) : shallowest;
        deepest = MAX(deepest, count->depth);
    }
    each.most_depth = deepest ? deepest : each.most_depth;

    for (const ct_suite_failure *count = first; count < end; count++) {
        /* A lone deep count is there because the fault shows no sooner. */
        const bool by_default =
            count->expected <=
            (count->depth == shallowest ? MOST_NODES_OF_A_FIRST_COUNT : each.max_nodes);
        const bool reached = job->depth       ? count->depth <= job->depth
                             : job->max_nodes ? count->expected <= job->max_nodes
                                              : by_default;
        *unreached += !reached;
        if (reached) {
            CT_TRY(check_count(count, job->suite, error));
            each.least_depth = MAX(each.least_depth, count->depth);
        }
    }
    return ct_add_case(list, each, error);
}

static bool share_a_setup(const ct_suite_failure *a, const ct_suite_failure *b) {
    return ct_position_equal(&a->position, &b->position) && a->passed_square == b->passed_square &&
           a->halfmove_clock == b->halfmove_clock;
}

ct_status ct_add_suite(ct_compare_cases *list, const ct_check_job *job, uint64_t *unreached,
                       ct_error *error) {
    const ct_suite suite = {job->suite, .on_warning = job->on_warning, .context = job->context};
    ct_suite_cases counts;
    ct_status status = ct_suite_read_positions(&suite, &counts, error);
    for (size_t first = 0, end = 0; status == CT_OK && first < counts.count; first = end) {
        while (end < counts.count && share_a_setup(&counts.cases[first], &counts.cases[end]))
            end++;
        status =
            add_position(list, job, counts.cases + first, counts.cases + end, unreached, error);
    }
    free(counts.cases);
    return status;
}
