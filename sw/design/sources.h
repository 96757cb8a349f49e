/* The files that a design was built from, so that an old build is not checked in their place. */
#ifndef CT_DESIGN_SOURCES_H
#define CT_DESIGN_SOURCES_H

#include "chiptest/status.h"

#include <stdio.h>

/* Writes "source CHECKSUM PATH" for each input in the file of dependencies that Verilator wrote. */
void ct_design_write_sources(const char *dependencies, FILE *out);

/* Takes "CHECKSUM PATH". CT_BAD_INPUT if that file is still there, and has changed. */
ct_status ct_design_check_source(const char *text, ct_error *error);

#endif
