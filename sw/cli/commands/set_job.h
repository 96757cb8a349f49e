/* What the `set` commands share: their options, their progress bar and their report. */
#ifndef CT_CLI_COMMANDS_SET_JOB_H
#define CT_CLI_COMMANDS_SET_JOB_H

#include "base/buffer.h"
#include "chiptest/datasets.h"
#include "cli/cli.h"

// clang-format off
#define SET_OUT_OPTIONS \
    {"out", "FILE", "the set to write (default: only count the positions)"}, \
    CLI_FORCE_OPTION
#define SET_EVERY_CORE_OPTION \
    {"threads", "N", "how many threads share the work (default: every core)"}
#define SET_MEMORY_OPTION {"memory", "MB", "the most memory to use (default: half of what is free)"}
#define SET_GAME_OPTIONS \
    {"plies", "RANGE", "of games, only these positions: 16, 10..20, ..30 (the first is 0)"}, \
    {"min-elo", "N", "of games, only those where both players are rated N or more"}
// clang-format on

#define SET_SOURCES_HELP                                                                           \
    "A SOURCE is FEN or EPD lines, PGN or packed games, plain or compressed; a folder\n"           \
    "or an archive of those; or - for standard input."

/* Start zeroed, and close it however the job ends. */
typedef struct {
    const cli_args *args;
    ct_set_options options;
    ct_set_info info;
    cli_progress_bar bar;
    ct_buffer sets;  /* the open ones, as ct_set pointers */
    ct_buffer paths; /* of the sources */
    ct_set_source_counts read;
} set_job;

/* Reads --out, --force, --memory and --threads, whose default is `threads`. */
ct_status set_job_start(set_job *job, const cli_args *args, unsigned threads, ct_error *error);
void set_job_close(set_job *job);

/* The set lives until the job is closed. */
ct_status set_job_open(set_job *job, const char *path, const ct_set **set, ct_error *error);

/* Reads SET_GAME_OPTIONS, each --from, and the operands from `first_operand` on. */
ct_status set_job_sources(set_job *job, int first_operand, ct_set_sources *sources,
                          ct_error *error);

/* Adds `games` and `skipped` if games were read, and returns the object. */
json_t *set_job_add_games(const set_job *job, json_t *object);

/* Prints what a job that makes a set has made, if its `status` is CT_OK. */
ct_status set_job_report(set_job *job, ct_status status, ct_error *error);

/* Reads N, A..B, A.. or ..B. Leaves the range as it is if the option was not given. */
ct_status set_range_option(const cli_args *args, const char *name, bool is_signed,
                           ct_set_range *range, ct_error *error);

/* Reads --root: the start position, unless it is given. */
ct_status set_root_option(const cli_args *args, ct_setup *root, ct_error *error);

/* CT_BAD_INPUT if one of `names`, which end with NULL, was given without `needed`. */
ct_status set_options_need(const cli_args *args, const char *const *names, const char *needed,
                           ct_error *error);

#endif
