#include "cli/cli.h"
#include "regress/renewal.h"

#include <inttypes.h>

static ct_status run(const cli_args *args, ct_error *error) {
    const char *old = cli_text(args, "vectors"), *out = cli_text(args, "out");
    if (!old || !out)
        return CT_FAIL(error, CT_BAD_INPUT, "renew needs --vectors and --out");
    uint64_t cycles;
    CT_TRY(ct_renew_vectors(old, out, cli_given(args, "force"), &cycles, error));
    if (cli_given(args, "json"))
        return cli_print_json(json_pack("{so}", "cycles", cli_json_count(cycles)), error);
    printf("%s: %" PRIu64 " cycles, for the chip with SEARCH at 0\n", out, cycles);
    return CT_OK;
}

const cli_command cli_cmd_renew = {
    .name = "renew",
    .section = CLI_COSIMULATION,
    .summary = "Bring test vectors of version 0.1.0 to today's cycle counts",
    .details = "Every command, stall, stop and reset is kept, and every answer is checked.",
    .example = "chiptest renew --vectors old.vectors --out new.vectors",
    .options = {{"vectors", "FILE", "the old file"},
                {"out", "FILE", "the new one"},
                CLI_FORCE_OPTION,
                CLI_JSON_OPTION},
    .run = run,
};
