/* The UCI engine's parts. A command that fails leaves its cause in `error`, for an `info string`.
 */
#ifndef CT_CLI_UCI_H
#define CT_CLI_UCI_H

#include "cli/cli.h"
#include "cli/player.h"
#include "cli/uci_input.h"

#include <limits.h>

typedef enum {
    UCI_HASH,
    UCI_CLEAR_HASH,
    UCI_THREADS,
    UCI_PONDER,
    UCI_MULTI_PV,
    UCI_CHESS960,
    UCI_MOVE_OVERHEAD,
    UCI_BACKEND,
    UCI_SINGULAR_EXTENSIONS,
    UCI_OPTIONS
} uci_option;

typedef struct {
    cli_player player;
    cli_game game;
    unsigned settings[UCI_OPTIONS]; /* of the options that are numbers or switches */
    ct_backend_spec backend;
    char backend_name[PATH_MAX];
    bool backend_failed; /* it is opened again before the next search */
    uci_input input;
} uci_session;

/* Runs `bench` with those operands and ends, or with NULL reads commands until `quit`. */
ct_status uci_run(const ct_backend_spec *backend, const cli_args *bench, ct_error *error);

void uci_inform(const char *format, ...) CT_PRINTF(1);
void uci_report(ct_error *error);

/* Reads a whole number; `text` may be NULL. */
ct_status uci_number(const char *name, const char *text, int64_t least, int64_t most,
                     int64_t *value, ct_error *error);

/* The game's position, with UCI_Chess960 applied. */
ct_setup uci_setup(const uci_session *session);

/* Opens the backend again, if it has failed. */
ct_status uci_revive_backend(uci_session *session, ct_error *error);

ct_status uci_start_options(uci_session *session, const ct_backend_spec *backend, ct_error *error);
void uci_print_options(const uci_session *session);

/* Commands. `arguments` is the rest of the line, and may be cut up. */
ct_status uci_set_option(uci_session *session, char *arguments, ct_error *error);
ct_status uci_go(uci_session *session, char *arguments, ct_error *error);
ct_status uci_bench(uci_session *session, char *arguments, ct_error *error);

/* `bench`, with its arguments already apart. */
ct_status uci_bench_with(uci_session *session, const char *const *given, int count,
                         ct_error *error);

/* Search the game's position with the options applied, or count it, and print UCI's answer. The
 * search reads input only if it may be interrupted. */
typedef struct {
    ct_search_request request;
    bool interruptible;
    bool infinite, ponder; /* `bestmove` waits for `stop`, or for `ponderhit` */
    bool unlimited;        /* a bare `go` */
} uci_search;

ct_status uci_think(uci_session *session, const uci_search *search, uint64_t *nodes,
                    ct_error *error);
ct_status uci_perft(uci_session *session, unsigned depth, uint64_t *nodes, ct_error *error);

#endif
