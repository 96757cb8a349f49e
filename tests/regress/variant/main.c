/* `chiptest regress` alone, for another build of the RTL. */
#include "cli/cli.h"

extern const cli_command cli_cmd_regress;

int main(int argc, char **argv) {
    static const cli_command *const commands[] = {&cli_cmd_regress, NULL};
    return cli_main(commands, argc, argv);
}
