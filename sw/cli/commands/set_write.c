/* The commands that build and combine sets. */
#include "cli/commands/set_job.h"
#include "cli/jobs.h"

#include <sys/resource.h>

#define WRITING_OPTIONS SET_OUT_OPTIONS, CLI_THREADS_OPTION, SET_MEMORY_OPTION, CLI_JSON_OPTION

static ct_status build_from_files(set_job *job, const ct_set_search *search, ct_error *error) {
    CT_TRY(cli_exclude(job->args, "fen", "from", error));
    CT_TRY(cli_exclude(job->args, "moves", "from", error));
    CT_TRY(set_options_need(job->args, (const char *[]){"cumulative", NULL}, "depth", error));
    ct_set_sources sources;
    CT_TRY(set_job_sources(job, 0, &sources, error));
    return ct_set_build_from(&sources, search, &job->options, &job->read, &job->info, error);
}

static ct_status build_from_position(set_job *job, ct_set_search *search, ct_error *error) {
    const cli_args *args = job->args;
    if (args->operand_count)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "unexpected '%.80s' (files go after --from; a FEN or a line of moves needs "
                       "quotes)",
                       args->operands[0]);
    CT_TRY(set_options_need(args, (const char *[]){"plies", "min-elo", NULL}, "from", error));
    CT_TRY(cli_require(args, "depth", error));
    ct_setup setup;
    CT_TRY(cli_position(args, &setup, error));
    search->root = setup.position;
    return args->command->jobs->set_build(search, &job->options, &job->info, error);
}

static ct_status run_build(const cli_args *args, ct_error *error) {
    CT_CLEANUP(set_job_close) set_job job = {0};
    ct_set_search search = {.cumulative = cli_given(args, "cumulative"),
                            .symmetry = cli_given(args, "symmetry")};
    CT_TRY(set_job_start(&job, args, 1, error));
    CT_TRY(cli_backend(args, &search.backend, error));
    CT_TRY(cli_unsigned(args, "depth", 0, CT_SET_MAX_DEPTH, &search.depth, error));
    const ct_status status = cli_given(args, "from") ? build_from_files(&job, &search, error)
                                                     : build_from_position(&job, &search, error);
    return set_job_report(&job, status, error);
}

const cli_command cli_cmd_set_build = {
    .name = "set build",
    .section = CLI_POSITIONS,
    .summary = "Collect the distinct positions after some plies, or in files",
    .details = SET_SOURCES_HELP
    " It may also be a set.\n"
    "The file's bytes do not depend on the backend, the threads or the memory. Work\n"
    "files have no name, and lie beside --out, or else in $TMPDIR.",
    .example = "chiptest set build --depth 5 --out ply5.set",
    .max_operands = CLI_ANY_NUMBER,
    .options = {CLI_POSITION_OPTIONS,
                {"depth", "N", "how many plies to play"},
                {"cumulative", NULL, "keep the positions of plies 0 to N, not of ply N alone"},
                {"symmetry", NULL, "keep one position of each symmetry class"},
                {"from", "SOURCE...", "take these files' positions; with --depth, as roots"},
                SET_GAME_OPTIONS,
                CLI_BACKEND_OPTIONS,
                WRITING_OPTIONS},
    .run = run_build,
    .jobs = &cli_jobs_in_one_process,
};

/* All the sets are open at once, and the usual soft limit is a thousand files. */
static void allow_many_open_files(void) {
    struct rlimit limit;
    if (!getrlimit(RLIMIT_NOFILE, &limit))
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

static ct_status run_combine(const cli_args *args, ct_error *error) {
    CT_CLEANUP(set_job_close) set_job job = {0};
    CT_TRY(set_job_start(&job, args, 1, error));
    allow_many_open_files();
    for (int i = 0; i < args->operand_count; i++) {
        const ct_set *set;
        CT_TRY(set_job_open(&job, args->operands[i], &set, error));
    }
    const ct_status status =
        ct_set_combine_many((ct_set_operation)args->command->variant, job.sets.data,
                            (size_t)args->operand_count, &job.options, &job.info, error);
    return set_job_report(&job, status, error);
}

const cli_command cli_cmd_set_union = {
    .name = "set union",
    .section = CLI_POSITIONS,
    .summary = "Keep the positions of any of the sets, and add their paths",
    .usage = "A B...",
    .example = "chiptest set union ply4.set ply5.set --out both.set",
    .min_operands = 2,
    .max_operands = CLI_ANY_NUMBER,
    .options = {WRITING_OPTIONS},
    .run = run_combine,
    .variant = CT_SET_UNION,
};

const cli_command cli_cmd_set_intersect = {
    .name = "set intersect",
    .section = CLI_POSITIONS,
    .summary = "Keep the positions of A that are in all the others",
    .usage = "A B...",
    .example = "chiptest set intersect book.set ply5.set --out common.set",
    .min_operands = 2,
    .max_operands = CLI_ANY_NUMBER,
    .options = {WRITING_OPTIONS},
    .run = run_combine,
    .variant = CT_SET_INTERSECT,
};

const cli_command cli_cmd_set_diff = {
    .name = "set diff",
    .section = CLI_POSITIONS,
    .summary = "Keep the positions of A that are in none of the others",
    .usage = "A B...",
    .example = "chiptest set diff ply5.set ply3.set --out new.set",
    .min_operands = 2,
    .max_operands = CLI_ANY_NUMBER,
    .options = {WRITING_OPTIONS},
    .run = run_combine,
    .variant = CT_SET_DIFF,
};
