/* The commands that look positions up. */
#include "base/cores.h"
#include "cli/commands/set_job.h"

#include <inttypes.h>
#include <unistd.h>

static ct_status has_one(const cli_args *args, const ct_set *set, ct_error *error) {
    if (args->operand_count > 1)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "unexpected '%.80s' (a list goes after --from, and a FEN after --fen)",
                       args->operands[1]);
    CT_TRY(set_options_need(args, (const char *[]){"plies", "min-elo", NULL}, "from", error));
    ct_setup setup;
    uint64_t paths;
    CT_TRY(cli_position(args, &setup, error));
    CT_TRY(ct_set_find(set, &setup.position, &paths, error));
    const bool exact = paths < CT_SET_MAX_PATHS;
    if (cli_given(args, "json"))
        CT_TRY(cli_print_json(json_pack("{sb so sb}", "found", paths > 0, "paths",
                                        cli_json_count(paths), "paths_exact", exact),
                              error));
    else if (paths)
        printf("found: %" PRIu64 " path%s%s\n", paths, paths == 1 ? "" : "s",
               exact ? "" : " or more");
    else
        puts("not found");
    return paths ? CT_OK : CT_DIFFERENCE;
}

static ct_status has_many(set_job *job, const ct_set *set, ct_error *error) {
    CT_TRY(cli_exclude(job->args, "fen", "from", error));
    CT_TRY(cli_exclude(job->args, "moves", "from", error));
    const bool json = cli_given(job->args, "json");
    if (!json && isatty(STDOUT_FILENO))
        job->options.progress.report = NULL;
    ct_set_sources sources;
    ct_set_answers answers;
    CT_TRY(set_job_sources(job, 1, &sources, error));
    CT_TRY(ct_set_find_from(set, &sources, &job->options, json ? NULL : stdout, &answers, error));
    cli_progress_end(&job->bar);
    job->read = answers.read;
    if (json) {
        json_t *result = json_pack("{so so}", "found", cli_json_count(answers.found), "missing",
                                   cli_json_count(answers.missing));
        CT_TRY(cli_print_json(set_job_add_games(job, result), error));
    }
    return answers.found ? CT_OK : CT_DIFFERENCE;
}

static ct_status run_has(const cli_args *args, ct_error *error) {
    CT_CLEANUP(set_job_close) set_job job = {0};
    const ct_set *set;
    CT_TRY(set_job_start(&job, args, ct_every_core(), error));
    CT_TRY(set_job_open(&job, args->operands[0], &set, error));
    return cli_given(args, "from") ? has_many(&job, set, error) : has_one(args, set, error);
}

const cli_command cli_cmd_set_has = {
    .name = "set has",
    .section = CLI_POSITIONS,
    .summary = "Look up a position, or those of files, in a set",
    .usage = "FILE",
    .details = "The exit status is 0 if the set holds the position, or any of them, and 1 if not.\n"
               "With --from each gets a line of three fields between tabs: 'found' or 'missing',\n"
               "its paths, and its own line or FEN.\n" SET_SOURCES_HELP,
    .example = "chiptest set has ply5.set --moves \"e4 e5 Nf3 Nc6 Bb5\"",
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .options = {CLI_POSITION_OPTIONS,
                {"from", "SOURCE...", "look up every position of these files"},
                SET_GAME_OPTIONS,
                SET_EVERY_CORE_OPTION,
                SET_MEMORY_OPTION,
                CLI_JSON_OPTION},
    .run = run_has,
};

static ct_status print_line(const cli_args *args, const ct_setup *root,
                            const ct_line_to_position *line, const char *result, ct_error *error) {
    const bool found = line->result == CT_LINE_SHORTEST || line->result == CT_LINE_FOUND;
    const bool json = cli_given(args, "json");
    const bool chess960 = root->chess960 || cli_given(args, "chess960");
    json_t *moves = json ? json_array() : NULL;
    ct_position position = root->position;
    for (unsigned ply = 0; ply < line->plies; ply++) {
        char word[CT_MOVE_TEXT_SIZE];
        ct_move_uci(&position, line->moves[ply], chess960, word);
        if (json)
            json_array_append_new(moves, json_string(word));
        else
            printf("%s%s", ply ? " " : "", word);
        ct_play(&position, line->moves[ply]);
    }
    if (json)
        return cli_print_json(
            json_pack("{sb ss so}", "found", found, "result", result, "line", moves), error);
    if (found)
        putchar('\n');
    return CT_OK;
}

static ct_status run_line(const cli_args *args, ct_error *error) {
    static const char *const results[] = {"unknown", "impossible", "shortest", "found"};
    CT_CLEANUP(set_job_close) set_job job = {0};
    const ct_set *set = NULL;
    ct_setup root, target;
    uint64_t paths = 1;
    CT_TRY(set_root_option(args, &root, error));
    CT_TRY(cli_position(args, &target, error));
    if (args->operand_count) {
        CT_TRY(set_job_open(&job, args->operands[0], &set, error));
        CT_TRY(ct_set_find(set, &target.position, &paths, error));
    }
    ct_line_to_position line = {0};
    if (paths)
        CT_TRY(ct_find_line(&root.position, &target.position, set, &line, error));
    CT_TRY(print_line(args, &root, &line, paths ? results[line.result] : "missing", error));
    if (!paths)
        return CT_FAIL(error, CT_DIFFERENCE, "%s lacks the position", args->operands[0]);
    if (line.result == CT_LINE_IMPOSSIBLE)
        return CT_FAIL(error, CT_DIFFERENCE, "no moves lead there from %s",
                       cli_given(args, "root") ? "the root"
                                               : "the start position; --root names another");
    if (line.result == CT_LINE_UNKNOWN)
        return CT_FAIL(error, CT_DIFFERENCE,
                       "unknown: the search reached its limit; a set that holds the positions on "
                       "the way, or a nearer --root, would guide it");
    return CT_OK;
}

const cli_command cli_cmd_set_line = {
    .name = "set line",
    .section = CLI_POSITIONS,
    .summary = "Find a line of moves that reaches a position",
    .usage = "[FILE]",
    .details = "The line stays among the set's positions if it can, as in a set of whole games.\n"
               "The exit status is 1 if the set lacks the position, or no line is found.",
    .example =
        "chiptest set line --fen \"rnbqkb1r/pppppppp/5n2/8/2PP4/8/PP2PPPP/RNBQKBNR b KQkq -\"",
    .max_operands = 1,
    .options = {CLI_POSITION_OPTIONS,
                {"root", "FEN", "where the line begins (default: the start)"},
                CLI_JSON_OPTION},
    .run = run_line,
};
