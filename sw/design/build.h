/* Builds someone's Verilog into a folder that the backend "design:FOLDER" runs. */
#ifndef CT_DESIGN_BUILD_H
#define CT_DESIGN_BUILD_H

#include "design/folder.h"

#define CT_DESIGN_USUAL_TOP "chiptest_adapter"

typedef struct {
    /* Source files; from the first word that begins with - or +, Verilator's own options. They end
     * with NULL. */
    const char *const *words;
    const char *top, *folder;
    ct_design_claims claims;
    bool force;
} ct_design_job;

typedef struct {
    unsigned warnings;
    char log[PATH_MAX]; /* the file that holds them */
} ct_design_report;

/* CT_BAD_INPUT for sources that do not compile, or wrong ports; CT_FAILED for a missing tool.
 * After either, the folder's earlier simulator is gone, so that nobody checks a stale design. */
ct_status ct_design_build(const ct_design_job *job, ct_design_report *report, ct_error *error);

#endif
