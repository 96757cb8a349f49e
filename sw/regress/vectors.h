/* Test vectors for other simulators; docs/verification.md describes the format. */
#ifndef CT_REGRESS_VECTORS_H
#define CT_REGRESS_VECTORS_H

#include "chiptest/regress.h"

#include "chiptest/chip.h"

#include <stdio.h>

void ct_write_vector(FILE *out, const ct_chip_inputs *inputs, const ct_chip_outputs *outputs);

/* The stimulus of the run that `options` names, with the model's outputs. */
ct_status ct_write_vectors(const ct_regress_options *options, const ct_chip_config *config,
                           ct_error *error);

#endif
