/* Someone's own Verilog as a backend: docs/check-your-verilog.md. */
#ifndef CT_DESIGN_DESIGN_H
#define CT_DESIGN_DESIGN_H

#include "chiptest/backend.h"

#define CT_DESIGN_PREFIX "design:"

/* `folder` is one that ct_design_build() made. */
ct_status ct_design_backend_open(const char *folder, ct_backend **backend, ct_error *error);

#endif
