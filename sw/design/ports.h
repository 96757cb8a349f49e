/* The port list that an adapter must have. */
#ifndef CT_DESIGN_PORTS_H
#define CT_DESIGN_PORTS_H

#include "chiptest/status.h"

/* Reads the ports of the module `top` from the header that Verilator wrote for it. CT_BAD_INPUT
 * names each that is wrong. Further outputs are allowed. */
ct_status ct_design_check_ports(const char *header, const char *top, ct_error *error);

#endif
