/* The commands that keep some of a set's positions. */
#include "base/cores.h"
#include "chiptest/search.h"
#include "cli/commands/set_job.h"

#include <inttypes.h>

static ct_status run_sample(const cli_args *args, ct_error *error) {
    CT_CLEANUP(set_job_close) set_job job = {0};
    const ct_set *set;
    uint64_t count = 0, seed = 1;
    CT_TRY(set_job_start(&job, args, ct_every_core(), error));
    CT_TRY(cli_require(args, "count", error));
    CT_TRY(cli_number(args, "count", 1, INT64_MAX, &count, error));
    CT_TRY(cli_number(args, "seed", 0, UINT64_MAX, &seed, error));
    CT_TRY(set_job_open(&job, args->operands[0], &set, error));
    const uint64_t positions = ct_set_describe(set).positions;
    if (positions < count)
        cli_warn("%s has only %" PRIu64 " positions, so all are kept", args->operands[0],
                 positions);
    return set_job_report(&job, ct_set_sample(set, count, seed, &job.options, &job.info, error),
                          error);
}

const cli_command cli_cmd_set_sample = {
    .name = "set sample",
    .section = CLI_POSITIONS,
    .summary = "Keep some of a set's positions, chosen at random",
    .usage = "FILE --count N",
    .details = "Every position is as likely as any other, whatever its paths.",
    .example = "chiptest set sample ply5.set --count 1000 --seed 7 --out some.set",
    .min_operands = 1,
    .max_operands = 1,
    .options = {{"count", "N", "how many to keep"},
                {"seed", "S", "one seed always gives one sample (default: 1)"},
                SET_OUT_OPTIONS,
                SET_EVERY_CORE_OPTION,
                SET_MEMORY_OPTION,
                CLI_JSON_OPTION},
    .run = run_sample,
};

static ct_set_range exactly(int64_t value) {
    return (ct_set_range){true, value, value};
}

/* Mate and stalemate are no legal move, with and without check. */
static ct_status read_check(const cli_args *args, ct_set_conditions *wanted, ct_error *error) {
    static const char *const clashes[][2] = {{"check", "no-check"},   {"check", "stalemate"},
                                             {"mate", "no-check"},    {"mate", "stalemate"},
                                             {"mate", "legal-moves"}, {"stalemate", "legal-moves"}};
    for (size_t i = 0; i < sizeof clashes / sizeof *clashes; i++)
        CT_TRY(cli_exclude(args, clashes[i][0], clashes[i][1], error));
    if (cli_given(args, "check") || cli_given(args, "mate"))
        wanted->check = exactly(1);
    if (cli_given(args, "no-check") || cli_given(args, "stalemate"))
        wanted->check = exactly(0);
    if (cli_given(args, "mate") || cli_given(args, "stalemate"))
        wanted->legal_moves = exactly(0);
    return CT_OK;
}

static ct_status read_conditions(const cli_args *args, ct_set_conditions *wanted, ct_error *error) {
    static const char *const sides[] = {"white", "black", "w", "b", NULL};
    *wanted = (ct_set_conditions){.material = cli_text(args, "material")};
    unsigned side = 0;
    CT_TRY(cli_choice(args, "side", sides, &side, error));
    if (cli_given(args, "side"))
        wanted->side = exactly(side % 2);
    CT_TRY(read_check(args, wanted, error));
    CT_TRY(set_range_option(args, "men", false, &wanted->men, error));
    CT_TRY(set_range_option(args, "legal-moves", false, &wanted->legal_moves, error));
    CT_TRY(set_range_option(args, "paths", false, &wanted->paths, error));
    CT_TRY(set_range_option(args, "score", true, &wanted->score, error));
    CT_TRY(set_options_need(args, (const char *[]){"search", NULL}, "score", error));
    CT_TRY(cli_unsigned(args, "search", 1, CT_MAX_SEARCH_DEPTH, &wanted->search_depth, error));
    if (wanted->material || wanted->men.given || wanted->side.given || wanted->check.given ||
        wanted->legal_moves.given || wanted->paths.given || wanted->score.given)
        return CT_OK;
    return CT_FAIL(error, CT_BAD_INPUT, "set filter needs a condition, as in: %s",
                   args->command->example);
}

static ct_status run_filter(const cli_args *args, ct_error *error) {
    CT_CLEANUP(set_job_close) set_job job = {0};
    const ct_set *set;
    ct_set_conditions wanted;
    CT_TRY(set_job_start(&job, args, ct_every_core(), error));
    CT_TRY(read_conditions(args, &wanted, error));
    CT_TRY(set_job_open(&job, args->operands[0], &set, error));
    return set_job_report(&job, ct_set_filter(set, &wanted, &job.options, &job.info, error), error);
}

const cli_command cli_cmd_set_filter = {
    .name = "set filter",
    .section = CLI_POSITIONS,
    .summary = "Keep the positions of a set that meet some conditions",
    .usage = "FILE CONDITION...",
    .details = "A position must meet them all. A RANGE is N, A..B, A.. or ..B, with its bounds.",
    .example = "chiptest set filter games.set --material KRPKR --side white --out rooks.set",
    .min_operands = 1,
    .max_operands = 1,
    .options = {{"material", "MEN", "white's men, then black's: KRPKR; or several: KRPKR,KRKRP"},
                {"men", "RANGE", "how many men, with the kings and pawns"},
                {"side", "white|black", "who is to move"},
                {"check", NULL, "in check, mate included"},
                {"no-check", NULL, "not in check"},
                {"mate", NULL, "checkmated"},
                {"stalemate", NULL, "stalemated"},
                {"legal-moves", "RANGE", "how many legal moves"},
                {"paths", "RANGE", "how many paths"},
                {"score", "RANGE", "the evaluation, in centipawns for the side to move: -30..30"},
                {"search", "N", "take that score from a search of depth N"},
                SET_OUT_OPTIONS,
                SET_EVERY_CORE_OPTION,
                SET_MEMORY_OPTION,
                CLI_JSON_OPTION},
    .run = run_filter,
};
