#include "cli/ending.h"

enum { MOST_MEGABYTES = 1 << 24 };

static ct_status read_ending(const cli_args *args, ct_setup *setup, ct_error *error) {
    const bool has_position = cli_given(args, "fen") || cli_given(args, "moves");
    if (args->operand_count && has_position)
        return CT_FAIL(error, CT_BAD_INPUT, "give either MATERIAL or a position, not both");
    if (args->operand_count)
        return ct_ending_material(args->operands[0], &setup->position, error);
    if (!has_position)
        return CT_FAIL(error, CT_BAD_INPUT, "%s needs an ending, as in: %s", args->command->name,
                       args->command->example);
    return cli_position(args, setup, error);
}

ct_status cli_run_ending(const cli_args *args, ct_status (*answer)(const cli_ending *, ct_error *),
                         ct_error *error) {
    cli_progress_bar bar;
    cli_ending ending = {.args = args, .bar = &bar};
    uint64_t megabytes = 0;
    CT_TRY(read_ending(args, &ending.setup, error));
    CT_TRY(cli_require(args, "dir", error));
    CT_TRY(cli_number(args, "memory", 1, MOST_MEGABYTES, &megabytes, error));
    const ct_endings_options options = {megabytes << 20,
                                        cli_progress_start(&bar, args->command->name)};
    CT_TRY(ct_endings_open(cli_text(args, "dir"), &options, &ending.endings, error));
    const ct_status status = answer(&ending, error);
    cli_progress_end(&bar);
    ct_endings_close(ending.endings);
    return status;
}
