/* A failure's waveform: the RTL, with the model's signals beside its own. */
#ifndef CT_REGRESS_WAVEFORM_H
#define CT_REGRESS_WAVEFORM_H

#include "regress/testbench.h"

/* Writes FST for the cycles round `cycle`, and a save file that has GTKWave show that cycle and the
 * signals that differ first. Only for a build that `has_waveform`. Write errors stay on the
 * streams. */
ct_status ct_write_waveform(const ct_testbench *bench, const ct_script *script, uint64_t cycle,
                            FILE *waveform, FILE *view, ct_error *error);

#endif
