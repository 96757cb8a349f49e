/* Turns options' text into checked values. */
#include "base/output.h"
#include "base/random.h"
#include "base/spelling.h"
#include "base/workers.h"
#include "cli/cli.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { SLOWEST_BAUD = 300, FASTEST_BAUD = 12000000 };

const char *cli_text(const cli_args *args, const char *name) {
    const cli_option *options = args->command->options;
    for (int i = 0; i < CLI_MAX_OPTIONS && options[i].name; i++)
        if (args->given[i] && !strcmp(options[i].name, name))
            return args->values[i] ? args->values[i] : "";
    return NULL;
}

bool cli_given(const cli_args *args, const char *name) {
    return cli_text(args, name) != NULL;
}

ct_status cli_require(const cli_args *args, const char *name, ct_error *error) {
    if (cli_given(args, name))
        return CT_OK;
    return CT_FAIL(error, CT_BAD_INPUT, "%s needs --%s, as in: %s", args->command->name, name,
                   args->command->example);
}

ct_status cli_exclude(const cli_args *args, const char *name, const char *other, ct_error *error) {
    if (cli_given(args, name) && cli_given(args, other))
        return CT_FAIL(error, CT_BAD_INPUT, "--%s does not go with --%s", name, other);
    return CT_OK;
}

ct_status cli_spare_inputs(const cli_args *args, const char *name, const char *const *inputs,
                           ct_error *error) {
    const char *path = cli_text(args, name);
    return path ? ct_output_spare_inputs(path, inputs, error) : CT_OK;
}

ct_status cli_number(const cli_args *args, const char *name, uint64_t least, uint64_t most,
                     uint64_t *value, ct_error *error) {
    const char *text = cli_text(args, name);
    if (!text)
        return CT_OK;
    errno = 0;
    const uint64_t number = strtoull(text, NULL, 10);
    if (!*text || text[strspn(text, "0123456789")] || errno || number < least || number > most)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%.40s'",
                       name, least, most, text);
    *value = number;
    return CT_OK;
}

ct_status cli_unsigned(const cli_args *args, const char *name, unsigned least, unsigned most,
                       unsigned *value, ct_error *error) {
    uint64_t number = *value;
    CT_TRY(cli_number(args, name, least, most, &number, error));
    *value = (unsigned)number;
    return CT_OK;
}

ct_status cli_choice(const cli_args *args, const char *name, const char *const *words,
                     unsigned *value, ct_error *error) {
    ct_spelling spelling = {.typed = cli_text(args, name)};
    if (!spelling.typed)
        return CT_OK;
    for (unsigned i = 0; words[i]; i++) {
        if (!strcmp(words[i], spelling.typed)) {
            *value = i;
            return CT_OK;
        }
        ct_spelling_offer(&spelling, words[i]);
    }
    return CT_FAIL(error, CT_BAD_INPUT, "unknown --%s '%.40s'; did you mean '%s'?", name,
                   spelling.typed, spelling.nearest);
}

ct_status cli_threads(const cli_args *args, unsigned *value, ct_error *error) {
    return cli_unsigned(args, "threads", 1, CT_MAX_THREADS, value, error);
}

ct_status cli_position(const cli_args *args, ct_setup *setup, ct_error *error) {
    const char *fen = cli_text(args, "fen"), *moves = cli_text(args, "moves");
    CT_TRY(ct_fen_read(fen && strcmp(fen, "startpos") != 0 ? fen : CT_START_FEN, setup, error));
    if (setup->warning[0])
        cli_warn("%s", setup->warning);
    setup->chess960 |= cli_given(args, "chess960");
    return moves ? ct_setup_play(setup, moves, error) : CT_OK;
}

/* A new one is short enough to type, and to pass through any JSON reader. */
ct_status cli_seed(const cli_args *args, uint64_t *seed, ct_error *error) {
    *seed = ct_mix64((uint64_t)time(NULL) << 24 ^ (uint64_t)getpid()) % 1000000000;
    return cli_number(args, "seed", 0, INT64_MAX, seed, error);
}

ct_status cli_core(const cli_args *args, bool *compact, ct_error *error) {
    unsigned core = 0;
    CT_TRY(cli_choice(args, "core", (const char *const[]){"fast", "compact", NULL}, &core, error));
    *compact = core;
    return CT_OK;
}

ct_status cli_backend(const cli_args *args, ct_backend_spec *spec, ct_error *error) {
    return cli_backend_or("sw", args, spec, error);
}

ct_status cli_backend_or(const char *usual, const cli_args *args, ct_backend_spec *spec,
                         ct_error *error) {
    const char *name = cli_text(args, "backend");
    *spec = (ct_backend_spec){.name = name ? name : usual};
    CT_TRY(cli_core(args, &spec->compact, error));
    CT_TRY(cli_unsigned(args, "baud", SLOWEST_BAUD, FASTEST_BAUD, &spec->baud, error));
    return ct_backend_check_threads(spec, 1, error);
}
