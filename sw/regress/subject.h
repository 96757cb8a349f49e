/* The build of the RTL that regressions test. A program that links its own definition ahead of the
 * library tests that build instead: see tests/regress/variant/. */
#ifndef CT_REGRESS_SUBJECT_H
#define CT_REGRESS_SUBJECT_H

#include "csim/trace/trace.h"

typedef struct {
    ct_chip_config config;
    ct_status (*open)(uint32_t power_up_seed, ct_chip **chip, ct_error *error);
    ct_status (*open_traced)(const ct_trace_options *, ct_chip **, ct_error *); /* may be NULL */
} ct_subject;

extern const ct_subject ct_regress_subject;

#endif
