/* The commands that describe and check a set. */
#include "cli/cli.h"
#include "sets/file.h"

#include <inttypes.h>
#include <math.h>

static ct_status run_info(const cli_args *args, ct_error *error) {
    CT_CLEANUP(ct_set_release) ct_set *set = NULL;
    CT_TRY(ct_set_open(args->operands[0], &set, error));
    const ct_set_info info = ct_set_describe(set);
    const double count = (double)info.positions;
    const double bits = count ? 8 * (double)info.bytes / count : 0;
    const double code = count ? (double)info.code_bits / count : 0;
    const double yoder = info.code_bits ? code + log2((double)info.code_bits) : 0;
    const bool exact = info.paths < CT_SET_MAX_PATHS;
    if (cli_given(args, "json"))
        return cli_print_json(
            json_pack("{so so so sb sb so sf sf sf si}", "positions",
                      cli_json_count(info.positions), "bytes", cli_json_count(info.bytes), "paths",
                      cli_json_count(info.paths), "paths_exact", exact, "symmetry", info.symmetry,
                      "piece_lists", cli_json_count(info.listed), "bits_per_position", bits,
                      "code_bits", code, "yoder_bits", yoder, "version", (int)info.version),
            error);
    printf("positions        %" PRIu64 "%s\n", info.positions,
           info.symmetry ? ", one for each symmetry class" : "");
    printf("paths            %" PRIu64 "%s\n", info.paths, exact ? "" : " or more");
    printf("bytes            %" PRIu64 "\n", info.bytes);
    printf("file version     %u\n", info.version);
    printf("piece lists      %" PRIu64 "\n", info.listed);
    if (info.positions)
        printf("bits a position  %.1f; Yoder's k + log2(km) is %.1f, with k = %.1f\n", bits, yoder,
               code);
    return CT_OK;
}

const cli_command cli_cmd_set_info = {
    .name = "set info",
    .section = CLI_POSITIONS,
    .summary = "Show a set's size, and its bits for each position",
    .usage = "FILE",
    .details = "Reads only the header. 'set check' reads the whole file.",
    .example = "chiptest set info ply5.set",
    .min_operands = 1,
    .max_operands = 1,
    .options = {CLI_JSON_OPTION},
    .run = run_info,
};

static ct_status run_check(const cli_args *args, ct_error *error) {
    CT_CLEANUP(ct_set_release) ct_set *set = NULL;
    CT_TRY(ct_set_open(args->operands[0], &set, error));
    cli_progress_bar bar;
    const ct_status status = ct_set_check(set, cli_progress_start(&bar, "set check"), error);
    cli_progress_end(&bar);
    CT_TRY(status);
    const ct_set_info info = ct_set_describe(set);
    if (cli_given(args, "json"))
        return cli_print_json(json_pack("{sb so so}", "ok", true, "positions",
                                        cli_json_count(info.positions), "bytes",
                                        cli_json_count(info.bytes)),
                              error);
    printf("%s is sound: %" PRIu64 " position%s in %" PRIu64 " bytes\n", args->operands[0],
           info.positions, info.positions == 1 ? "" : "s", info.bytes);
    return CT_OK;
}

const cli_command cli_cmd_set_check = {
    .name = "set check",
    .section = CLI_POSITIONS,
    .summary = "Check every byte of a set",
    .usage = "FILE",
    .details = "A damaged set gets exit status 2.",
    .example = "chiptest set check ply5.set",
    .min_operands = 1,
    .max_operands = 1,
    .options = {CLI_JSON_OPTION},
    .run = run_check,
};
