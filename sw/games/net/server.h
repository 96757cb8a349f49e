/* Serves a database over HTTP, and takes up each new import as soon as it is there. */
#ifndef CT_GAMES_NET_SERVER_H
#define CT_GAMES_NET_SERVER_H

#include "chiptest/status.h"

#include <stdbool.h>

typedef struct {
    const char *folder, *host;
    unsigned port; /* 0 takes any that is free */
    unsigned threads, min_games;
    const char *allowed_origin; /* whose pages may read the answers; NULL for none */
} ct_server_options;

typedef struct ct_server ct_server;

/* Serves on threads of its own. The options' strings must outlast it. */
ct_status ct_server_start(const ct_server_options *options, ct_server **server, ct_error *error);
unsigned ct_server_port(const ct_server *server);
void ct_server_stop(ct_server *server); /* NULL is allowed */

#endif
