/* The table of backend names. ct_backend_open() is here too. */
#ifndef CT_REGISTRY_REGISTRY_H
#define CT_REGISTRY_REGISTRY_H

#include "chiptest/backend.h"
#include "link/link.h"

/* The link that the named backend runs over. CT_BAD_INPUT for "sw", which has none. */
ct_status ct_link_open(const ct_backend_spec *spec, ct_link **link, ct_error *error);

/* ct_backend_check_threads(), for a job that takes the backend's moves as right. So it also refuses
 * someone's own design. */
ct_status ct_backend_check_trusted(const ct_backend_spec *spec, unsigned threads, ct_error *error);

#endif
