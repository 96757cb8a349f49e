/* What the `set` commands share. */
#ifndef CT_CLI_SETS_H
#define CT_CLI_SETS_H

#include "chiptest/sets.h"
#include "cli/cli.h"

// clang-format off
#define CLI_SET_WRITING_OPTIONS \
    {"out", "FILE", "the set to write (default: only count the positions)"}, \
    CLI_THREADS_OPTION, \
    {"memory", "MB", "the most memory to use (default: half of what is free)"}, \
    CLI_JSON_OPTION
// clang-format on

typedef ct_status cli_set_maker(const cli_args *args, const ct_set_options *options,
                                ct_set_info *info, ct_error *error);

/* Reads CLI_SET_WRITING_OPTIONS, runs `make` under a progress bar, and prints the result. */
ct_status cli_make_set(const cli_args *args, cli_set_maker *make, ct_error *error);

/* Combines the sets that the two operands name. */
ct_status cli_combine_sets(ct_set_operation operation, const cli_args *args,
                           const ct_set_options *options, ct_set_info *info, ct_error *error);

typedef ct_status cli_set_reader(const cli_args *args, const ct_set *set, ct_error *error);

/* Runs `use` on the set that the first operand names. */
ct_status cli_read_set(const cli_args *args, cli_set_reader *use, ct_error *error);

#endif
