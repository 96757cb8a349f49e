/* A UCI engine with `go perft`, as one side of a comparison. */
#ifndef CT_PERFT_UCI_CLIENT_H
#define CT_PERFT_UCI_CLIENT_H

#include "perft/witness.h"

typedef struct ct_uci_client ct_uci_client;

/* `command` and `timeout` are as in ct_compare_options. */
ct_status ct_uci_client_open(const char *command, unsigned timeout, bool chess960,
                             ct_uci_client **client, ct_error *error);
void ct_uci_client_close(ct_uci_client *client); /* NULL is allowed */

ct_witness ct_uci_witness(ct_uci_client *client);

#endif
