/* The optional parts are programs of their own, so that nobody else pays for their libraries. */
#ifndef CT_BASE_PROGRAM_H
#define CT_BASE_PROGRAM_H

#include "chiptest/status.h"

#include <limits.h>

/* Looks beside the running program, then on PATH. CT_FAILED if the part is not installed. */
ct_status ct_find_helper(const char *program, char path[PATH_MAX], ct_error *error);

#endif
