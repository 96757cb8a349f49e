#include "cli/cli.h"

#define COMMAND(name) extern const cli_command cli_cmd_##name;
#include "commands.inc"
#undef COMMAND

int main(int argc, char **argv) {
    static const cli_command *const commands[] = {
#define COMMAND(name) &cli_cmd_##name,
#include "commands.inc"
        NULL};
    return cli_main(commands, argc, argv);
}
