#include "cli/commands/regress.h"

#include "base/clock.h"
#include "base/output.h"
#include "cli/jobs.h"
#include "regress/failure.h"
#include "regress/report.h"
#include "regress/run.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_CYCLES = 5000000, DEFAULT_CYCLES_ON_A_BOARD = 50000 };

typedef struct {
    const cli_args *args;
    const ct_rtl_build *rtl;
    ct_regress_options options;
    ct_regress_result result;
    double seconds;
    char rerun[4 * CT_REGRESS_PATH_SIZE];
} regression;

static ct_status read_options(const cli_args *args, ct_regress_options *options, ct_error *error) {
    static const char *const sides[] = {"model", "rtl", "both", NULL};
    static const char *const not_with_replay[] = {"seed",    "cycles",   "inject",
                                                  "vectors", "coverage", "no-shrink"};
    for (size_t i = 0; i < sizeof not_with_replay / sizeof *not_with_replay; i++)
        CT_TRY(cli_exclude(args, not_with_replay[i], "replay", error));
    *options = (ct_regress_options){.cycles = DEFAULT_CYCLES,
                                    .threads = 1,
                                    .force = cli_given(args, "force"),
                                    .no_shrink = cli_given(args, "no-shrink"),
                                    .pins_only = cli_given(args, "pins-only"),
                                    .out = cli_text(args, "out"),
                                    .vectors = cli_text(args, "vectors"),
                                    .coverage = cli_text(args, "coverage")};
    CT_TRY(cli_backend_or("lockstep", args, &options->backend, error));
    if (strchr(options->backend.name, ':') || options->vectors)
        options->cycles = DEFAULT_CYCLES_ON_A_BOARD;
    unsigned side = 0;
    CT_TRY(cli_choice(args, "inject", sides, &side, error));
    if (cli_given(args, "inject"))
        options->inject = (ct_side)(CT_SIDE_MODEL + side);
    CT_TRY(cli_seed(args, &options->seed, error));
    const uint64_t usual_cycles = options->cycles;
    CT_TRY(cli_number(args, "cycles", 1, INT64_MAX, &options->cycles, error));
    /* The run ends at the planted fault, and must not pass for want of cycles. */
    if (options->inject && !options->vectors && options->cycles < usual_cycles)
        options->cycles = usual_cycles;
    return cli_threads(args, &options->threads, error);
}

/* ---- Text ---- */

/* A command line that repeats the run. */
static void write_rerun(regression *run) {
    FILE *out = fmemopen(run->rerun, sizeof run->rerun - 1, "w");
    if (!out)
        return;
    ct_write_shell_word(out, run->args->argv[0]);
    if (*run->result.replay) {
        fputs(" regress --replay ", out);
        ct_write_shell_word(out, run->result.replay);
    } else {
        fprintf(out, " regress --seed %" PRIu64 " --cycles %" PRIu64, run->result.seed,
                run->options.cycles);
        if (run->options.inject)
            fprintf(out, " --inject %s", ct_side_name(run->options.inject));
    }
    if (cli_given(run->args, "backend")) {
        fputs(" --backend ", out);
        ct_write_shell_word(out, run->options.backend.name);
    }
    if (run->options.pins_only)
        fputs(" --pins-only", out);
    if (run->options.backend.compact)
        fputs(" --core compact", out);
    if (run->options.backend.baud)
        fprintf(out, " --baud %u", run->options.backend.baud);
    fclose(out);
}

static void print_text(const regression *run) {
    const ct_regress_result *result = &run->result;
    if (result->failed) {
        printf("FAILED after %" PRIu64 " cycles\n\n", result->cycles);
        ct_regress_write_failure(stdout, result, run->rerun);
        return;
    }
    printf("Passed: %" PRIu64 " cycles, no mismatch%s, %.2f s\n", result->cycles,
           run->options.pins_only ? " at the pins" : "", run->seconds);
    if (result->bins)
        printf("Functional coverage: %g%% (%u of %u bins)\n", ct_regress_coverage_percent(result),
               result->bins_hit, result->bins);
    ct_regress_write_waveform(stdout, result);
    if (result->planted)
        printf("The planted fault %s did not show\n", result->planted);
}

/* ---- JSON ---- */

static void add_text(json_t *object, const char *name, const char *text) {
    if (text && *text)
        json_object_set_new(object, name, cli_json_text(text));
}

static json_t *json_of(const regression *run) {
    const ct_regress_result *result = &run->result;
    json_t *object =
        json_pack("{so so si sf si si sf ss ss}", "seed", cli_json_count(result->seed), "cycles",
                  cli_json_count(result->cycles), "mismatches", (int)result->failed, "coverage",
                  ct_regress_coverage_percent(result), "bins", (int)result->bins, "bins_hit",
                  (int)result->bins_hit, "seconds", run->seconds, "version", ct_version(),
                  "simulator", CT_SIMULATOR);
    add_text(object, "planted", result->planted);
    add_text(object, "report", result->report);
    add_text(object, "waveform", result->waveform);
    add_text(object, "view", result->view);
    if (ct_regress_is_shrunk(result)) {
        add_text(object, "blamed", ct_side_name(result->blamed));
        add_text(object, "replay", result->replay);
        add_text(object, "fen", result->fen);
        json_object_set_new(object, "men", cli_json_count(result->men));
        json_object_set_new(object, "commands", cli_json_count(result->commands));
    }
    return object;
}

static bool is_utf8(const char *text) {
    json_t *string = json_string(text);
    const bool accepted = string != NULL;
    json_decref(string);
    return accepted;
}

/* ---- The command ---- */

/* The seed comes first, so that a run that is killed can be repeated. */
static ct_status perform(regression *run, ct_error *error) {
    const char *replay = cli_text(run->args, "replay");
    if (replay)
        return ct_regress_replay_build(run->rtl, replay, &run->options, &run->result, error);
    if (!cli_given(run->args, "json")) {
        printf("Seed %" PRIu64 ", chiptest %s, %s\n", run->options.seed, ct_version(),
               CT_SIMULATOR);
        fflush(stdout);
    }
    cli_progress_bar bar;
    run->options.progress = cli_progress_start(&bar, "regress");
    const ct_status status =
        run->rtl ? ct_regress_build(run->rtl, &run->options, &run->result, error)
                 : run->args->command->jobs->regress(&run->options, &run->result, error);
    cli_progress_end(&bar);
    return status;
}

static ct_status write_junit(const regression *run, const char *path, ct_error *error) {
    ct_output junit;
    CT_TRY(ct_output_open_as(&junit, path, CT_FORMAT_JUNIT, run->options.force, error));
    ct_regress_write_junit(junit.file, &run->result, run->rerun, run->seconds);
    return ct_output_commit(&junit, error);
}

ct_status cli_regress_build(const ct_rtl_build *rtl, const cli_args *args, ct_error *error) {
    regression run = {.args = args, .rtl = rtl};
    const char *junit = cli_text(args, "junit");
    CT_TRY(read_options(args, &run.options, error));
    CT_TRY(
        cli_spare_inputs(args, "junit", (const char *[]){cli_text(args, "replay"), NULL}, error));
    if (run.options.out && cli_given(args, "json") && !is_utf8(run.options.out))
        return CT_FAIL(error, CT_BAD_INPUT, "--out is not UTF-8, so JSON cannot name its files");
    CT_TRY(ct_check_writable(junit, CT_FORMAT_JUNIT, run.options.force, error));

    const double started = ct_seconds();
    CT_TRY(perform(&run, error));
    run.seconds = ct_seconds() - started;
    if (run.options.inject && !run.result.failed)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "the planted fault %s did not show in %" PRIu64
                       " cycles: give it more, on the lockstep backend",
                       run.result.planted, run.result.cycles);
    write_rerun(&run);
    if (cli_given(args, "json"))
        CT_TRY(cli_print_json(json_of(&run), error));
    else
        print_text(&run);
    if (junit)
        CT_TRY(write_junit(&run, junit, error));
    return run.result.failed ? CT_DIFFERENCE : CT_OK;
}

static ct_status run(const cli_args *args, ct_error *error) {
    return cli_regress_build(NULL, args, error);
}

const cli_command cli_cmd_regress = {
    .name = "regress",
    .section = CLI_COSIMULATION,
    .summary = "Check the RTL against the model with random stimulus",
    .details = "The software generator checks every answer. The first failure is blamed on a "
               "side, shrunk,\nand saved with a waveform. One seed gives one result, whatever the "
               "thread count.",
    .example = "chiptest regress --seed 1 --cycles 20000000 --threads 2 --junit regress.xml",
    .options = {{"seed", "S", "names the stimulus (default: a new one, which is printed)"},
                {"cycles", "N", "default: 5000000; 50000 on a board, or with --vectors"},
                CLI_THREADS_OPTION,
                {"junit", "FILE", "write the verdict as JUnit XML"},
                {"out", "DIR", "where a failure's replay file and waveform go (default: here)"},
                {"inject", "SIDE", "plant a fault, chosen by the seed, in rtl, model or both"},
                {"pins-only", NULL, "compare the ports in every cycle, and nothing inside"},
                {"replay", "FILE", "run a saved failure again"},
                {"vectors", "FILE", "also write each cycle's inputs and expected outputs"},
                {"coverage", "FILE", "write the hits of each functional coverage bin"},
                {"no-shrink", NULL, "stop at a failure, without blaming, shrinking or saving it"},
                {"backend", "B", "lockstep (default); rtl or serial:DEVICE, command by command"},
                CLI_CORE_OPTION,
                {"baud", "N", "the serial link's speed (default: 1000000)"},
                CLI_FORCE_OPTION,
                CLI_JSON_OPTION},
    .run = run,
    .jobs = &cli_jobs_in_one_process,
};
