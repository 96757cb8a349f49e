/* The folder of a built design, and its file design.txt, which holds what the author declared. */
#ifndef CT_DESIGN_FOLDER_H
#define CT_DESIGN_FOLDER_H

#include "backend/traits.h"

#define CT_DESIGN_SIMULATOR "simulator"

enum {
    CT_DESIGN_USUAL_CYCLES = 100000,
    CT_DESIGN_LEAST_CYCLES = 2,
    CT_DESIGN_MOST_CYCLES = 1 << 30
};

typedef struct {
    bool pseudo_legal;
    unsigned left_out;   /* CT_RULE_... */
    unsigned max_cycles; /* for one position */
} ct_design_claims;

/* CT_BAD_INPUT if the path is too long. */
ct_status ct_design_path(const char *folder, const char *name, char path[PATH_MAX],
                         ct_error *error);

/* Makes the folder a design's. CT_BAD_INPUT, unless `force`, if it is another kind and not empty.
 * `dependencies` is as for ct_design_write_sources(), or NULL. */
ct_status ct_design_write_claims(const char *folder, const ct_design_claims *claims,
                                 const char *dependencies, bool force, ct_error *error);

/* CT_BAD_INPUT also if a source has changed since the build. */
ct_status ct_design_read_claims(const char *folder, ct_design_claims *claims, ct_error *error);

#endif
