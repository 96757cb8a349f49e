/* The migration of ChipTest 0.1.0's vectors, whose PERFT took more cycles than today's. */
#ifndef CT_REGRESS_RENEWAL_H
#define CT_REGRESS_RENEWAL_H

#include "chiptest/chip.h"

/* Writes the same commands, stalls, stops and resets with today's cycles, for the chip with SEARCH
 * at 0. CT_BAD_INPUT, with the line, where the old file's answers are not the chip's. */
ct_status ct_renew_vectors(const char *old_path, const char *path, bool force, uint64_t *cycles,
                           ct_error *error);

#endif
