/* A regression's result, for a person and for a CI server. */
#ifndef CT_REGRESS_REPORT_H
#define CT_REGRESS_REPORT_H

#include "chiptest/regress.h"
#include "simulator_version.h" /* CT_SIMULATOR, such as "Verilator 5.006" */

#include <stdio.h>

/* Rounded down, so that 100 means every bin. */
double ct_regress_coverage_percent(const ct_regress_result *result);

/* False after `no_shrink`, and for a board's failure that did not come again. */
bool ct_regress_is_shrunk(const ct_regress_result *result);

/* In quotes, if a shell needs them. */
void ct_write_shell_word(FILE *out, const char *word);

/* Its path and the command that opens it, if there is one. */
void ct_regress_write_waveform(FILE *out, const ct_regress_result *result);

/* `rerun` is a command line that repeats the failure. Write errors stay on the stream. */
void ct_regress_write_failure(FILE *out, const ct_regress_result *result, const char *rerun);
void ct_regress_write_junit(FILE *out, const ct_regress_result *result, const char *rerun,
                            double seconds);

#endif
