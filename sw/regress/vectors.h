/* Test vectors for other simulators; docs/reference/regression-files.md has the format. */
#ifndef CT_REGRESS_VECTORS_H
#define CT_REGRESS_VECTORS_H

#include "chiptest/chip.h"
#include "chiptest/regress.h"

#include <stdio.h>

typedef struct {
    FILE *out;
    uint64_t cycles, seed, checksum;
} ct_vector_file;

ct_vector_file ct_vectors_begin(FILE *out, uint64_t cycles, uint64_t seed);

/* `context` is the file, so that a playback can call this for each cycle. */
void ct_vectors_add(void *context, const ct_chip_inputs *in, const ct_chip_outputs *out);

/* Puts the checksum into the first line. */
ct_status ct_vectors_end(const ct_vector_file *file, const char *path, ct_error *error);

/* The stimulus of the run that `options` names, with the model's outputs. */
ct_status ct_write_vectors(const ct_regress_options *options, const ct_chip_config *config,
                           ct_error *error);

#endif
