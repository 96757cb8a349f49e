#include "base/array.h"
#include "base/clock.h"
#include "base/junit.h"
#include "base/output.h"
#include "cli/cli.h"
#include "cli/commands/compare_report.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_RANDOM_POSITIONS = 1000000000 };

typedef struct {
    ct_setup setup;
    ct_check_job job;
    ct_compare_options options;
    ct_check_result result;
    cli_progress_bar bar;
    ct_output junit, failures; /* zeroed unless asked for */
    ct_junit_case *cases;      /* each name begins a block that holds the case's texts */
    size_t case_count, room;
    bool out_of_memory;
} compare_run;

/* ---- Options ---- */

static ct_status read_sides(const cli_args *args, ct_compare_options *options, ct_error *error) {
    const char *against = cli_text(args, "against");
    *options = (ct_compare_options){.engine = cli_text(args, "engine"),
                                    .perft_command = cli_text(args, "perft-command"),
                                    .script = cli_text(args, "script"),
                                    .without = cli_text(args, "without"),
                                    .ordered = cli_given(args, "ordered"),
                                    .chess960 = cli_given(args, "chess960")};
    CT_TRY(cli_exclude(args, "against", "engine", error));
    CT_TRY(cli_exclude(args, "against", "script", error));
    const bool has_other = against || options->engine || options->script;
    CT_TRY(cli_backend_or(has_other ? "sw" : "rtl", args, &options->backend, error));
    options->against = (ct_backend_spec){against ? against : "sw", .baud = options->backend.baud};
    return cli_unsigned(args, "timeout", 1, UINT32_MAX, &options->timeout, error);
}

static ct_status read_job(const cli_args *args, compare_run *run, ct_error *error) {
    static const char *const exclusive[][2] = {{"fen", "suite"},    {"moves", "suite"},
                                               {"fen", "random"},   {"moves", "random"},
                                               {"suite", "random"}, {"max-nodes", "depth"}};
    ct_check_job *job = &run->job;
    for (size_t i = 0; i < sizeof exclusive / sizeof *exclusive; i++)
        CT_TRY(cli_exclude(args, exclusive[i][0], exclusive[i][1], error));
    if (cli_given(args, "seed") && !cli_given(args, "random"))
        return CT_FAIL(error, CT_BAD_INPUT, "--seed needs --random N");
    job->suite = cli_text(args, "suite");
    CT_TRY(cli_seed(args, &job->seed, error));
    CT_TRY(cli_number(args, "random", 1, MOST_RANDOM_POSITIONS, &job->random, error));
    CT_TRY(cli_number(args, "max-nodes", 1, INT64_MAX, &job->max_nodes, error));
    CT_TRY(cli_unsigned(args, "depth", 1, CT_MAX_PERFT_DEPTH, &job->depth, error));
    if (job->suite || job->random ||
        !(job->depth || cli_given(args, "fen") || cli_given(args, "moves")))
        return CT_OK;
    job->setup = &run->setup;
    CT_TRY(cli_position(args, &run->setup, error));
    run->options.chess960 = run->setup.chess960;
    return CT_OK;
}

/* ---- Files ---- */

static ct_status open_output(const cli_args *args, const char *name, ct_format format,
                             ct_output *output, ct_error *error) {
    const char *path = cli_text(args, name);
    CT_TRY(cli_spare_inputs(args, name, (const char *[]){cli_text(args, "suite"), NULL}, error));
    return path ? ct_output_open_as(output, path, format, cli_given(args, "force"), error) : CT_OK;
}

static bool keep_case(compare_run *run, const char *fen, unsigned depth, double seconds,
                      const ct_finding *finding) {
    if (!ct_make_room(&run->cases, &run->room, run->case_count + 1, sizeof *run->cases))
        return false;
    char *texts;
    size_t size;
    FILE *out = open_memstream(&texts, &size);
    if (!out)
        return false;
    const int name_size = fprintf(out, "%s, depth %u%c", fen, depth, '\0');
    const int why_size = finding ? fprintf(out, "%s%c", finding->why, '\0') : 0;
    if (finding)
        cli_print_finding(out, &run->options, finding);
    const bool written = !ferror(out);
    if (fclose(out) || !written) {
        free(texts);
        return false;
    }
    run->cases[run->case_count++] = (ct_junit_case){
        texts, seconds, finding ? texts + name_size : NULL, texts + name_size + why_size};
    return true;
}

static void on_position(void *context, const char *fen, unsigned depth, double seconds,
                        const ct_finding *finding) {
    compare_run *run = context;
    run->out_of_memory |= !keep_case(run, fen, depth, seconds, finding);
}

static ct_status write_junit(compare_run *run, ct_error *error) {
    if (run->out_of_memory)
        return CT_OUT_OF_MEMORY(error);
    const ct_compare_options *options = &run->options;
    const char *program = options->engine ? options->engine : options->script;
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, run->job.seed);
    const ct_junit_property properties[] = {{"backend", options->backend.name},
                                            {"against", program ? program : options->against.name},
                                            {"seed", seed}};
    ct_junit_write(run->junit.file,
                   &(ct_junit_suite){"compare", properties, run->job.random ? 3 : 2, run->cases,
                                     run->case_count});
    return ct_output_commit(&run->junit, error);
}

/* ---- The run ---- */

static void on_warning(void *context, const char *message) {
    cli_progress_end(&((compare_run *)context)->bar);
    cli_warn("%s", message);
}

static ct_status report(const cli_args *args, compare_run *run, ct_error *error) {
    cli_comparison comparison = {&run->job, &run->options, &run->result,
                                 .seconds = ct_seconds() - run->bar.started};
    if (run->job.setup) {
        for (unsigned ply = 0; ply < run->result.first.path.count; ply++)
            CT_TRY(ct_setup_play(&run->setup, run->result.first.path.moves[ply], error));
        ct_setup_fen(&run->setup, comparison.first_fen);
    }
    if (cli_given(args, "json"))
        CT_TRY(cli_print_json(cli_json_of_comparison(&comparison), error));
    else
        cli_print_comparison(&comparison);
    if (run->failures.file) {
        cli_write_failures(run->failures.file, &run->result);
        CT_TRY(ct_output_commit(&run->failures, error));
    }
    return run->junit.file ? write_junit(run, error) : CT_OK;
}

static ct_status perform(const cli_args *args, compare_run *run, ct_error *error) {
    CT_TRY(read_sides(args, &run->options, error));
    CT_TRY(read_job(args, run, error));
    CT_TRY(open_output(args, "junit", CT_FORMAT_JUNIT, &run->junit, error));
    CT_TRY(open_output(args, "failures", CT_FORMAT_EPD, &run->failures, error));
    if (run->junit.file && !strcmp(run->junit.path, run->failures.path))
        return CT_FAIL(error, CT_BAD_INPUT, "--junit and --failures name the same file");
    run->job.on_position = run->junit.file ? on_position : NULL;
    run->job.on_warning = on_warning;
    run->job.context = run;
    run->job.progress = cli_progress_start(&run->bar, "compare");
    const ct_status status = ct_check_generator(&run->job, &run->options, &run->result, error);
    cli_progress_end(&run->bar);
    CT_TRY(status);
    CT_TRY(report(args, run, error));
    return run->result.failed ? CT_DIFFERENCE : CT_OK;
}

static ct_status run_command(const cli_args *args, ct_error *error) {
    compare_run run = {0};
    const ct_status status = perform(args, &run, error);
    ct_output_discard(&run.junit);
    ct_output_discard(&run.failures);
    for (size_t i = 0; i < run.case_count; i++)
        free((char *)run.cases[i].name);
    free(run.cases);
    return status;
}

const cli_command cli_cmd_compare = {
    .name = "compare",
    .section = CLI_MOVES_AND_PERFT,
    .summary = "Check a move generator, and explain where it is wrong",
    .usage = "[--engine COMMAND | --script COMMAND] [POSITION | --suite FILE | --random N]",
    .details =
        "With no position, --suite, --random or --depth, it runs the built-in gauntlet. With no\n"
        "--backend, --against, --engine or --script, it compares rtl with sw. In JSON, `missing`\n"
        "are the moves that --backend lacks, and `extra` those that only it has.",
    .example = "chiptest compare --engine stockfish",
    .options = {{"engine", "COMMAND", "compare with a UCI engine that has a perft command"},
                {"perft-command", "TEXT",
                 "its command (default: go perft, perft, divide, splitperft)"},
                {"script", "COMMAND", "compare with a perftree script"},
                {"against", "B", "the backend to compare with (default: sw)"},
                CLI_BACKEND_OPTIONS,
                CLI_POSITION_OPTIONS,
                {"suite", "FILE", "the positions of a perft suite, or of FEN or EPD lines"},
                {"random", "N", "so many random positions that aim at the rare rules"},
                {"seed", "S", "for --random (default: a new one)"},
                {"depth", "N", "how many plies, from 1 to 31 (default: as --max-nodes allows)"},
                {"max-nodes", "N", "go as deep in each position as stays within N nodes"},
                {"without", "RULES", "of castling,en-passant,promotion,underpromotion,chess960"},
                {"ordered", NULL, "the moves must be in the chip's order too"},
                {"timeout", "SECONDS", "for each answer (default: 10, and more for many nodes)"},
                {"failures", "FILE", "write the shrunk failures as EPD, for --suite"},
                {"junit", "FILE", "write a JUnit report"},
                CLI_FORCE_OPTION,
                CLI_JSON_OPTION},
    .run = run_command,
};
