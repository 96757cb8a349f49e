/* `search --suite`: scores the engine on an EPD test suite. */
#ifndef CT_CLI_SEARCH_SUITE_H
#define CT_CLI_SEARCH_SUITE_H

#include "chiptest/search.h"

/* Searches each record from a cleared engine, with the limits in `limits`, and prints the score. */
ct_status cli_search_suite(ct_engine *engine, const ct_search_request *limits, const char *path,
                           bool json, ct_error *error);

#endif
