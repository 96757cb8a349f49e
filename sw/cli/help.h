#ifndef CT_CLI_HELP_H
#define CT_CLI_HELP_H

#include "cli/cli.h"

void cli_print_overview(FILE *out, const cli_command *const *commands);
void cli_print_command_help(const cli_command *command);

#endif
