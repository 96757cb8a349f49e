/* The chip on a board, over a serial line. docs/link.md has the protocol. */
#ifndef CT_SERIAL_LINK_H
#define CT_SERIAL_LINK_H

#include "backend/link.h"

/* `spec` names "serial:DEVICE". Opening resets the chip, whatever it was doing.
 *
 * A batch of nothing but commands whose answer is always OK and 0 is answered at once, and sent
 * with the next batch. That batch fails if the chip then answers anything else. */
ct_status ct_serial_link_open(const ct_backend_spec *spec, ct_link **link, ct_error *error);
ct_status ct_serial_backend_open(const ct_backend_spec *spec, ct_backend **backend,
                                 ct_error *error);

#endif
