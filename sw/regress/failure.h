/* What happens to a failure: it is blamed on a side, shrunk, reported and saved. */
#ifndef CT_REGRESS_FAILURE_H
#define CT_REGRESS_FAILURE_H

#include "regress/rig.h"

/* Refuses at once the paths that could not be written at the end of a long run. */
ct_status ct_check_destinations(const ct_regress_options *options, ct_error *error);

/* Fills in the result's cycles, and its part about the failure. */
ct_status ct_investigate(const ct_regress_options *options, ct_rig *rig, uint64_t episode,
                         ct_regress_result *result, ct_error *error);

#endif
