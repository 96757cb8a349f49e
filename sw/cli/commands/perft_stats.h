/* What `perft --stats` prints: the counts at the job's depth, and a table of every depth. */
#ifndef CT_CLI_COMMANDS_PERFT_STATS_H
#define CT_CLI_COMMANDS_PERFT_STATS_H

#include "chiptest/perft.h"

#include <jansson.h>

json_t *cli_perft_stats_json(const ct_perft_result *result, unsigned depth);

/* Goes on from the line with the nodes. */
void cli_print_perft_stats(const ct_perft_result *result, unsigned depth);

#endif
