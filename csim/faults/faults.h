/* Copies of the model and the RTL with a real bug in them. The build makes the copies from
 * planted.txt, so the ordinary sources know nothing of this. */
#ifndef CT_FAULTS_FAULTS_H
#define CT_FAULTS_FAULTS_H

#include "csim/trace/trace.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { CT_FAULT_IN_MODEL = 1, CT_FAULT_IN_RTL = 2 };

typedef struct {
    const char *name;
    unsigned number; /* what selects it in the copy */
    unsigned sides;  /* one of the two, or both */
    bool is_long;    /* no episode shows it, so no seed chooses it */
} ct_fault;

/* Seeds in a row go through all the faults of just these sides. Both give NULL if there is none. */
const ct_fault *ct_fault_chosen(unsigned sides, uint64_t seed);
const ct_fault *ct_fault_named(const char *name);

unsigned ct_fault_count(unsigned sides);

/* The model's functions have no room for the number, so each call into its copy first sets this. */
extern __thread unsigned ct_selected_fault;

ct_status ct_chip_open_faulty_model(const ct_fault *fault, const ct_chip_config *config,
                                    ct_chip **chip, ct_error *error);
ct_status ct_chip_open_faulty_rtl(const ct_fault *fault, uint32_t power_up_seed, ct_chip **chip,
                                  ct_error *error);

/* It writes FST only, with the model's signals beside the RTL's: show it those of each cycle
 * (csim/harness/signals.h) before it is clocked. `fault` may be NULL. */
ct_status ct_chip_open_faulty_traced(const ct_fault *fault, const ct_trace_options *options,
                                     ct_traced_chip *traced, ct_error *error);
void ct_show_model(const ct_traced_chip *traced, const uint64_t *signals);

#ifdef __cplusplus
}
#endif

#endif
