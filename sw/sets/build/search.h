/* The search, for callers that bring their own roots or ranks. */
#ifndef CT_SETS_BUILD_SEARCH_H
#define CT_SETS_BUILD_SEARCH_H

#include "sets/build/ranks.h"

/* Refuses a search that is beyond the limits, or that the backend cannot make. Its root is not
 * read. */
ct_status ct_set_check_search(const ct_set_search *search, const ct_resources *resources,
                              ct_error *error);

/* ct_set_build() from all the positions of `roots`, which it closes. The depth is at least 1. */
ct_status ct_set_build_from_roots(ct_set *roots, const ct_set_search *search,
                                  const ct_resources *resources, ct_progress progress,
                                  ct_set_writer *result, ct_set_info *info, ct_error *error);

/* ct_set_build() for one rank. All have the same search, and a `path` or none. Only rank 0 opens
 * that, and gets `info`. */
ct_status ct_set_build_on_rank(const ct_set_ranks *ranks, const ct_set_search *search,
                               const ct_set_options *options, const ct_resources *resources,
                               ct_set_info *info, ct_error *error);

#endif
