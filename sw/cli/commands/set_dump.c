#include "base/cores.h"
#include "chiptest/search.h"
#include "cli/commands/set_job.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

/* The JSON is streamed, since a set can outgrow the memory. A FEN needs no escapes. */
static ct_status print_element(void *printed, const ct_position *position, uint64_t paths,
                               ct_error *error) {
    (void)paths;
    char fen[CT_FEN_SIZE];
    printf("%s\"%s\"", (*(uint64_t *)printed)++ ? ", " : "", ct_fen_write(position, fen));
    return ferror(stdout) ? ct_fail_errno(error, "write", "standard output") : CT_OK;
}

static ct_status print_as_json(const cli_args *args, const ct_set *set, ct_error *error) {
    static const char *const of_text[] = {"paths", "perft",  "score", "search",
                                          "line",  "format", NULL};
    for (const char *const *name = of_text; *name; name++)
        if (cli_given(args, *name))
            return CT_FAIL(error, CT_BAD_INPUT,
                           "--%s does not go with --json, unless the text goes to --out", *name);
    /* Half an object is of no use, so damage must be found before it starts. */
    CT_TRY(ct_set_check(set, (ct_progress){0}, error));
    printf("{\"positions\": %" PRIu64 ", \"fens\": [", ct_set_describe(set).positions);
    CT_TRY(ct_set_visit(set, print_element, &(uint64_t){0}, error));
    puts("]}");
    return CT_OK;
}

static ct_status read_format(const cli_args *args, ct_dump_format *format, ct_error *error) {
    static const char *const names[] = {"fen", "epd", "csv", NULL};
    const char *out = cli_text(args, "out"), *ending = out ? strrchr(out, '.') : NULL;
    unsigned chosen = CT_DUMP_FEN;
    for (unsigned i = 0; ending && names[i]; i++)
        if (!strcasecmp(ending + 1, names[i]))
            chosen = i;
    CT_TRY(cli_choice(args, "format", names, &chosen, error));
    *format = (ct_dump_format)chosen;
    return CT_OK;
}

static ct_status read_labels(const cli_args *args, ct_set_labels *labels, ct_error *error) {
    *labels = (ct_set_labels){.paths = cli_given(args, "paths"), .score = cli_given(args, "score")};
    CT_TRY(read_format(args, &labels->format, error));
    CT_TRY(cli_unsigned(args, "perft", 1, CT_MAX_DUMP_PERFT, &labels->perft_depth, error));
    CT_TRY(cli_unsigned(args, "search", 1, CT_MAX_SEARCH_DEPTH, &labels->search_depth, error));
    return set_options_need(args, (const char *[]){"root", "through", NULL}, "line", error);
}

static ct_status run(const cli_args *args, ct_error *error) {
    CT_CLEANUP(set_job_close) set_job job = {0};
    const ct_set *set;
    ct_set_labels labels;
    ct_setup root;
    const char *through = cli_text(args, "through");
    CT_TRY(set_job_start(&job, args, ct_every_core(), error));
    CT_TRY(read_labels(args, &labels, error));
    CT_TRY(set_root_option(args, &root, error));
    CT_TRY(
        cli_spare_inputs(args, "out", (const char *[]){args->operands[0], through, NULL}, error));
    CT_TRY(set_job_open(&job, args->operands[0], &set, error));
    if (cli_given(args, "json") && !job.options.path)
        return print_as_json(args, set, error);
    labels.root = cli_given(args, "line") ? &root.position : NULL;
    labels.through = set;
    if (through)
        CT_TRY(set_job_open(&job, through, &labels.through, error));
    if (!job.options.path && isatty(STDOUT_FILENO))
        job.options.progress.report = NULL;
    CT_TRY(ct_set_dump(set, &labels, &job.options, stdout, error));
    struct stat written;
    if (!job.options.path || stat(job.options.path, &written))
        return CT_OK;
    job.info = (ct_set_info){.positions = ct_set_describe(set).positions,
                             .bytes = (uint64_t)written.st_size};
    return set_job_report(&job, CT_OK, error);
}

const cli_command cli_cmd_set_dump = {
    .name = "set dump",
    .section = CLI_POSITIONS,
    .summary = "Write a set's positions as FEN, EPD or CSV, with labels",
    .usage = "FILE",
    .details = "A label is a column of CSV, and otherwise an EPD operation. The text does not\n"
               "depend on the threads.",
    .example = "chiptest set dump some.set --perft 3 --search 6 --out some.csv",
    .min_operands = 1,
    .max_operands = 1,
    .options = {{"format", "F", "fen, epd or csv (default: by the ending of --out, or else fen)"},
                {"paths", NULL, "label each position with its paths, which --from reads"},
                {"perft", "N", "with its perft counts from depth 1 to N"},
                {"score", NULL, "with its static evaluation"},
                {"search", "N", "with the score and the best move of a search of depth N"},
                {"line", NULL, "with a line of moves that reaches it"},
                {"root", "FEN", "where that line begins (default: the start)"},
                {"through", "FILE", "the set that the line stays in if it can (default: this one)"},
                {"out", "FILE", "the file to write (default: standard output)"},
                CLI_FORCE_OPTION,
                SET_EVERY_CORE_OPTION,
                SET_MEMORY_OPTION,
                CLI_JSON_OPTION},
    .run = run,
};
