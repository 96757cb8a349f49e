#include "chiptest/perft.h"
#include "base/clock.h"
#include "cli/cli.h"
#include "cli/commands/perft_stats.h"
#include "cli/jobs.h"

#include <inttypes.h>
#include <stdlib.h>

static ct_status read_options(const cli_args *args, ct_perft_options *options, ct_error *error) {
    *options = (ct_perft_options){.no_bulk = cli_given(args, "no-bulk"),
                                  .divide = cli_given(args, "divide"),
                                  .stats = cli_given(args, "stats"),
                                  .checkpoint = cli_text(args, "checkpoint"),
                                  .force = cli_given(args, "force"),
                                  .simd = getenv("CHIPTEST_SIMD")};
    CT_TRY(cli_backend(args, &options->backend, error));
    CT_TRY(cli_threads(args, &options->threads, error));
    return cli_unsigned(args, "hash", 0, UINT32_MAX, &options->hash_megabytes, error);
}

/* Adds what the job cost to its object, and prints that. */
static ct_status print_json(json_t *object, ct_board_figures board, double seconds,
                            ct_error *error) {
    json_object_set_new(object, "seconds", json_real(seconds));
    return cli_print_json(cli_json_add_figures(object, board), error);
}

static void print_cost(uint64_t nodes, ct_board_figures board, double seconds) {
    if (board.cycles)
        printf("Cycles: %" PRIu64 "\n", board.cycles);
    printf("Time: %.3f s, %.1f M nodes/s\n", seconds, (double)nodes / seconds / 1e6);
    cli_print_figures(board);
}

static json_t *json_of_count(const ct_setup *setup, unsigned depth, const ct_perft_options *options,
                             const ct_perft_result *result) {
    json_t *object = options->stats
                         ? cli_perft_stats_json(result, depth)
                         : json_pack("{so}", "nodes", cli_json_count(result->counts.nodes));
    if (options->divide) {
        json_t *divide = json_object();
        char text[CT_MOVE_TEXT_SIZE];
        for (unsigned i = 0; i < result->moves.count; i++)
            json_object_set_new(
                divide,
                ct_move_uci(&setup->position, result->moves.moves[i], setup->chess960, text),
                cli_json_count(result->divide[i]));
        json_object_set_new(object, "divide", divide);
    }
    if (options->checkpoint)
        json_object_set_new(object, "resumed_nodes", cli_json_count(result->resumed_nodes));
    if (result->simd)
        json_object_set_new(object, "simd", json_string(result->simd));
    return object;
}

static void print_count(const ct_setup *setup, unsigned depth, const ct_perft_options *options,
                        const ct_perft_result *result) {
    char text[CT_MOVE_TEXT_SIZE];
    for (unsigned i = 0; i < result->moves.count; i++)
        printf("%s: %" PRIu64 "\n",
               ct_move_uci(&setup->position, result->moves.moves[i], setup->chess960, text),
               result->divide[i]);
    if (options->divide)
        putchar('\n');
    printf("Nodes searched: %" PRIu64 "\n", result->counts.nodes);
    if (options->stats)
        cli_print_perft_stats(result, depth);
    if (result->resumed_nodes)
        printf("From the checkpoint: %" PRIu64 "\n", result->resumed_nodes);
}

static ct_status count_position(const cli_args *args, ct_perft_options *options, ct_error *error) {
    ct_setup setup;
    unsigned depth = 0;
    if (args->operand_count)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "unexpected '%.80s': a depth follows --depth, a file follows --suite, and a "
                       "FEN needs quotes",
                       args->operands[0]);
    CT_TRY(cli_require(args, "depth", error));
    CT_TRY(cli_exclude(args, "max-nodes", "depth", error));
    CT_TRY(cli_unsigned(args, "depth", 0, CT_MAX_PERFT_DEPTH, &depth, error));
    CT_TRY(cli_position(args, &setup, error));

    cli_progress_bar bar;
    ct_perft_result result;
    options->progress = cli_progress_start(&bar, "perft");
    const ct_status status =
        args->command->jobs->perft(&setup.position, depth, options, &result, error);
    const double seconds = ct_seconds() - bar.started;
    cli_progress_end(&bar);
    CT_TRY(status);
    if (result.damaged_records)
        cli_warn("%s: passed over %" PRIu64 " damaged records", options->checkpoint,
                 result.damaged_records);
    if (result.check_kinds_unknown)
        cli_warn("%s is from a version that did not count discovered and double checks: to have "
                 "them at depth %u, start a new checkpoint",
                 options->checkpoint, depth);
    if (cli_given(args, "json"))
        return print_json(json_of_count(&setup, depth, options, &result), result.board, seconds,
                          error);
    print_count(&setup, depth, options, &result);
    print_cost(result.counts.nodes - result.resumed_nodes, result.board, seconds);
    return CT_OK;
}

typedef struct {
    cli_progress_bar bar;
    json_t *failures; /* NULL for text */
} suite_report;

static void warn(void *context, const char *message) {
    (void)context;
    cli_warn("%s", message);
}

static void report_failure(void *context, const ct_suite_failure *failure) {
    suite_report *report = context;
    char fen[CT_FEN_SIZE];
    ct_setup_fen(&(ct_setup){.position = failure->position,
                             .halfmove_clock = failure->halfmove_clock,
                             .move_number = failure->move_number},
                 fen);
    cli_progress_end(&report->bar);
    if (report->failures)
        json_array_append_new(report->failures,
                              json_pack("{so ss si so so}", "line", cli_json_count(failure->line),
                                        "fen", fen, "depth", (int)failure->depth, "expected",
                                        cli_json_count(failure->expected), "nodes",
                                        cli_json_count(failure->counted)));
    else
        printf("Line %lu, depth %u: expected %" PRIu64 ", counted %" PRIu64 ": %s\n", failure->line,
               failure->depth, failure->expected, failure->counted, fen);
}

static ct_status print_suite(const suite_report *report, const ct_suite_result *result,
                             ct_error *error) {
    const double seconds = ct_seconds() - report->bar.started;
    if (report->failures)
        return print_json(json_pack("{so so so sO so}", "passed", cli_json_count(result->passed),
                                    "failed", cli_json_count(result->failed), "skipped",
                                    cli_json_count(result->skipped), "failures", report->failures,
                                    "nodes", cli_json_count(result->nodes)),
                          result->board, seconds, error);
    printf("%" PRIu64 " passed, %" PRIu64 " failed, %" PRIu64 " skipped\n", result->passed,
           result->failed, result->skipped);
    print_cost(result->nodes, result->board, seconds);
    return CT_OK;
}

static ct_status check_suite(const cli_args *args, ct_perft_options *options, ct_error *error) {
    static const char *const foreign[] = {"fen", "moves", "depth", "divide", "stats", "checkpoint"};
    for (size_t i = 0; i < sizeof foreign / sizeof *foreign; i++)
        CT_TRY(cli_exclude(args, foreign[i], "suite", error));
    const char *named = *cli_text(args, "suite") ? cli_text(args, "suite") : NULL;
    if (named && args->operand_count)
        return CT_FAIL(error, CT_BAD_INPUT, "--suite takes one file");
    suite_report report;
    ct_suite suite = {.path = args->operand_count ? args->operands[0] : named,
                      .on_warning = warn,
                      .on_failure = report_failure,
                      .context = &report};
    CT_TRY(cli_number(args, "max-nodes", 1, UINT64_MAX, &suite.max_nodes, error));

    ct_suite_result result;
    report.failures = cli_given(args, "json") ? json_array() : NULL;
    options->progress = cli_progress_start(&report.bar, "suite");
    ct_status status = args->command->jobs->perft_suite(&suite, options, &result, error);
    cli_progress_end(&report.bar);
    if (status == CT_OK)
        status = print_suite(&report, &result, error);
    json_decref(report.failures);
    if (status == CT_OK && result.failed && ct_backend_is_design(&options->backend))
        cli_warn("'compare' finds the position behind a wrong count, and saves its waveform");
    return status == CT_OK && result.failed ? CT_DIFFERENCE : status;
}

static ct_status run(const cli_args *args, ct_error *error) {
    ct_perft_options options;
    CT_TRY(read_options(args, &options, error));
    return cli_given(args, "suite") ? check_suite(args, &options, error)
                                    : count_position(args, &options, error);
}

const cli_command cli_cmd_perft = {
    .name = "perft",
    .section = CLI_MOVES_AND_PERFT,
    .summary = "Count the move sequences of a given depth, or check a suite of counts",
    .usage = "(--depth N | --suite [FILE])",
    .details = "CHIPTEST_SIMD=avx512, avx2, neon or portable forces one of sw's vector paths.",
    .example = "chiptest perft --moves \"e4 c5\" --depth 5 --divide",
    .max_operands = 1,
    .options = {CLI_POSITION_OPTIONS,
                {"depth", "N", "how many plies, from 0 to 31"},
                {"divide", NULL, "give the count below each first move"},
                {"stats", NULL, "a table of captures, checks, mates and so on, for each depth"},
                {"no-bulk", NULL, "make and unmake the last ply's moves too"},
                {"suite", "[FILE]",
                 "check the counts in FILE (EPD, CSV or JSON), or the built-in suite"},
                {"max-nodes", "N", "skip a suite's counts above N"},
                CLI_THREADS_OPTION,
                {"hash", "MB", "remember subtrees in a shared table (default: none)"},
                {"checkpoint", "FILE", "keep finished work there, and go on from it"},
                {"force", NULL, "replace a --checkpoint that this job cannot go on from"},
                CLI_BACKEND_OPTIONS,
                CLI_JSON_OPTION},
    .run = run,
    .jobs = &cli_jobs_in_one_process,
};
