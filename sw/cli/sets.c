#include "cli/sets.h"

#include "base/clock.h"

#include <inttypes.h>

#define MOST_MEGABYTES (UINT64_C(1) << 30)

ct_status cli_make_set(const cli_args *args, cli_set_maker *make, ct_error *error) {
    ct_set_options options = {.path = cli_text(args, "out")};
    uint64_t megabytes = 0;
    CT_TRY(cli_threads(args, &options.threads, error));
    CT_TRY(cli_number(args, "memory", 1, MOST_MEGABYTES, &megabytes, error));
    options.memory = megabytes << 20;

    const double started = ct_seconds();
    cli_progress_bar bar;
    ct_set_info info;
    options.progress = cli_progress_start(&bar, args->command->name);
    const ct_status status = make(args, &options, &info, error);
    cli_progress_end(&bar);
    CT_TRY(status);

    const double seconds = ct_seconds() - started;
    if (cli_given(args, "json"))
        return cli_print_json(json_pack("{so so sf}", "positions", cli_json_count(info.positions),
                                        "bytes", cli_json_count(info.bytes), "seconds", seconds),
                              error);
    printf("positions  %" PRIu64 "\n", info.positions);
    if (options.path)
        printf("bytes      %" PRIu64 "\n", info.bytes);
    printf("seconds    %.3f\n", seconds);
    return CT_OK;
}

ct_status cli_combine_sets(ct_set_operation operation, const cli_args *args,
                           const ct_set_options *options, ct_set_info *info, ct_error *error) {
    ct_set *a, *b;
    CT_TRY(ct_set_open(args->operands[0], &a, error));
    ct_status status = ct_set_open(args->operands[1], &b, error);
    if (status == CT_OK)
        status = ct_set_combine(operation, a, b, options, info, error);
    ct_set_close(a);
    ct_set_close(b);
    return status;
}

ct_status cli_read_set(const cli_args *args, cli_set_reader *use, ct_error *error) {
    ct_set *set;
    CT_TRY(ct_set_open(args->operands[0], &set, error));
    const ct_status status = use(args, set, error);
    ct_set_close(set);
    return status;
}
