#include "cli/commands/set_job.h"

#include "base/clock.h"
#include "sources/game.h"

#include <inttypes.h>
#include <stdlib.h>

#define MOST_MEGABYTES (UINT64_C(1) << 30)

ct_status set_job_start(set_job *job, const cli_args *args, unsigned threads, ct_error *error) {
    job->args = args;
    job->options = (ct_set_options){.path = cli_text(args, "out"),
                                    .threads = threads,
                                    .progress = cli_progress_start(&job->bar, args->command->name),
                                    .force = cli_given(args, "force")};
    CT_TRY(cli_number(args, "memory", 1, MOST_MEGABYTES, &job->options.memory, error));
    job->options.memory <<= 20;
    return cli_threads(args, &job->options.threads, error);
}

void set_job_close(set_job *job) {
    cli_progress_end(&job->bar);
    for (size_t i = 0; i < CT_ITEMS(job->sets, ct_set *); i++)
        ct_set_close(((ct_set **)job->sets.data)[i]);
    ct_buffer_free(&job->sets);
    ct_buffer_free(&job->paths);
}

ct_status set_job_open(set_job *job, const char *path, const ct_set **set, ct_error *error) {
    if (!ct_buffer_reserve(&job->sets, sizeof(ct_set *)))
        return CT_OUT_OF_MEMORY(error);
    ct_set *opened;
    CT_TRY(ct_set_open(path, &opened, error));
    ct_buffer_add(&job->sets, &opened, sizeof(ct_set *));
    *set = opened;
    return CT_OK;
}

static void warn(void *context, const char *message) {
    cli_progress_end(&((set_job *)context)->bar);
    cli_warn("%s", message);
}

static void add_path(set_job *job, const char *path) {
    ct_buffer_add(&job->paths, &path, sizeof path);
}

ct_status set_job_sources(set_job *job, int first_operand, ct_set_sources *sources,
                          ct_error *error) {
    const cli_args *args = job->args;
    /* The frame keeps only an option's last value, and not its place among the operands. */
    int operand = first_operand;
    for (char **word = args->argv; *word && strcmp(*word, "--") != 0; word++)
        if (!strcmp(*word, "--from"))
            add_path(job, *++word);
        else if (!strncmp(*word, "--from=", strlen("--from=")))
            add_path(job, *word + strlen("--from="));
        else if (operand < args->operand_count && !strcmp(*word, args->operands[operand]))
            add_path(job, args->operands[operand++]);
    while (operand < args->operand_count)
        add_path(job, args->operands[operand++]);
    add_path(job, NULL);
    CT_TRY(ct_buffer_check(&job->paths, error));
    *sources = (ct_set_sources){.paths = job->paths.data, .warn = warn, .context = job};
    CT_TRY(set_range_option(args, "plies", false, &sources->plies, error));
    return cli_unsigned(args, "min-elo", 0, CT_MAX_ELO, &sources->min_elo, error);
}

json_t *set_job_add_games(const set_job *job, json_t *object) {
    if (job->read.games || job->read.skipped_games) {
        json_object_set_new(object, "games", cli_json_count(job->read.games));
        json_object_set_new(object, "skipped", cli_json_count(job->read.skipped_games));
    }
    return object;
}

ct_status set_job_report(set_job *job, ct_status status, ct_error *error) {
    cli_progress_end(&job->bar);
    CT_TRY(status);
    const double seconds = ct_seconds() - job->bar.started;
    if (cli_given(job->args, "json")) {
        json_t *result =
            json_pack("{so so sf so*}", "positions", cli_json_count(job->info.positions), "bytes",
                      cli_json_count(job->info.bytes), "seconds", seconds, "generated",
                      job->info.board.requests ? cli_json_count(job->info.generated) : NULL);
        return cli_print_json(cli_json_add_figures(set_job_add_games(job, result), job->info.board),
                              error);
    }
    if (job->read.games || job->read.skipped_games)
        printf("games      %" PRIu64 "\nskipped    %" PRIu64 "\n", job->read.games,
               job->read.skipped_games);
    printf("positions  %" PRIu64 "\n", job->info.positions);
    if (job->options.path)
        printf("bytes      %" PRIu64 "\n", job->info.bytes);
    printf("seconds    %.3f\n", seconds);
    cli_print_figures(job->info.board);
    return CT_OK;
}

/* Leaves `*bound` as it is if no number stands here. */
static const char *read_bound(const char *text, bool is_signed, int64_t *bound) {
    const char *digits = text + (is_signed && (*text == '-' || *text == '+'));
    if (*digits < '0' || *digits > '9')
        return text;
    char *end;
    *bound = strtoll(text, &end, 10);
    return end;
}

ct_status set_range_option(const cli_args *args, const char *name, bool is_signed,
                           ct_set_range *range, ct_error *error) {
    const char *text = cli_text(args, name);
    if (!text)
        return CT_OK;
    *range = (ct_set_range){true, INT64_MIN, INT64_MAX};
    errno = 0;
    const char *end = read_bound(text, is_signed, &range->least);
    if (!strncmp(end, "..", 2))
        end = read_bound(end + 2, is_signed, &range->most);
    else
        range->most = range->least;
    if (*end || errno || !text[strspn(text, ".")] || range->least > range->most)
        return CT_FAIL(
            error, CT_BAD_INPUT,
            "--%s takes a whole number, or a range such as %s, 10.. or ..20, not '%.40s'", name,
            is_signed ? "-30..30" : "10..20", text);
    return CT_OK;
}

ct_status set_root_option(const cli_args *args, ct_setup *root, ct_error *error) {
    const char *fen = cli_text(args, "root");
    CT_TRY(ct_game_start(fen && strcmp(fen, "startpos") != 0 ? fen : "", root, error));
    if (root->warning[0])
        cli_warn("%s", root->warning);
    return CT_OK;
}

ct_status set_options_need(const cli_args *args, const char *const *names, const char *needed,
                           ct_error *error) {
    for (; *names; names++)
        if (cli_given(args, *names) && !cli_given(args, needed))
            return CT_FAIL(error, CT_BAD_INPUT, "--%s needs --%s", *names, needed);
    return CT_OK;
}
