/* The `systemc` backend. A process can hold only one SystemC simulation, so each backend starts a
 * helper program of its own. */
#ifndef CT_SYSTEMC_LINK_H
#define CT_SYSTEMC_LINK_H

#include "backend/link.h"

/* Gives up on a helper that says nothing for `patience` seconds. */
ct_status ct_systemc_link_open(const char *program, unsigned patience, ct_link **link,
                               ct_error *error);

ct_status ct_systemc_backend_open(const ct_backend_spec *spec, ct_backend **backend,
                                  ct_error *error);

#endif
