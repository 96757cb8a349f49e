#include "chiptest/compare.h"
#include "cli/cli.h"

#include <inttypes.h>

static ct_status read_options(const cli_args *args, ct_compare_options *options, ct_error *error) {
    const char *against = cli_text(args, "against");
    *options = (ct_compare_options){.engine = cli_text(args, "engine")};
    CT_TRY(cli_exclude(args, "against", "engine", error));
    CT_TRY(
        cli_backend_or(against || options->engine ? "sw" : "rtl", args, &options->backend, error));
    options->against = (ct_backend_spec){against ? against : "sw", .baud = options->backend.baud};
    return cli_unsigned(args, "timeout", 1, UINT32_MAX, &options->timeout, error);
}

static json_t *json_of_moves(const ct_move_texts *list) {
    json_t *array = json_array();
    for (unsigned i = 0; i < list->count; i++)
        json_array_append_new(array, cli_json_text(list->moves[i]));
    return array;
}

static json_t *json_of_comparison(const ct_comparison *result, const char *fen) {
    return json_pack("{sb ss so so so si so so}", "equal", result->equal, "fen", fen, "path",
                     json_of_moves(&result->path), "missing", json_of_moves(&result->missing),
                     "extra", json_of_moves(&result->extra), "depth", (int)result->depth, "nodes",
                     cli_json_count(result->nodes), "reference_nodes",
                     cli_json_count(result->reference_nodes));
}

static void print_moves(const char *label, const char *whose, const ct_move_texts *list) {
    if (!list->count)
        return;
    printf("%s%s:", label, whose);
    for (unsigned i = 0; i < list->count; i++)
        printf(" %s", list->moves[i]);
    putchar('\n');
}

static void print_comparison(const ct_compare_options *options, const ct_comparison *result,
                             const char *fen) {
    const char *ours = options->backend.name;
    const char *theirs = options->engine ? "the engine" : options->against.name;
    if (result->equal) {
        printf("Equal to depth %u: %s and %s count %" PRIu64 " nodes\n", result->depth, ours,
               theirs, result->nodes);
        return;
    }
    printf("Different at depth %u: %s counts %" PRIu64 " nodes, and %s %" PRIu64 "\n",
           result->depth, ours, result->nodes, theirs, result->reference_nodes);
    print_moves("Path", "", &result->path);
    printf("Position: %s\n", fen);
    print_moves("Moves only in ", theirs, &result->missing);
    print_moves("Moves only in ", ours, &result->extra);
    if (!result->missing.count && !result->extra.count)
        puts("Both list the same moves there: one side's count disagrees with its own list.");
}

static ct_status run(const cli_args *args, ct_error *error) {
    ct_setup setup;
    ct_compare_options options;
    unsigned depth = 0;
    CT_TRY(cli_require(args, "depth", error));
    CT_TRY(cli_unsigned(args, "depth", 1, CT_MAX_PERFT_DEPTH, &depth, error));
    CT_TRY(read_options(args, &options, error));
    CT_TRY(cli_position(args, &setup, error));
    options.chess960 = setup.chess960;

    ct_comparison result;
    CT_TRY(ct_compare(&setup.position, depth, &options, &result, error));
    for (unsigned ply = 0; ply < result.path.count; ply++)
        CT_TRY(ct_setup_play(&setup, result.path.moves[ply], error));
    char fen[CT_FEN_SIZE];
    ct_setup_fen(&setup, fen);
    if (cli_given(args, "json")) {
        CT_TRY(cli_print_json(cli_json_add_figures(json_of_comparison(&result, fen), result.board),
                              error));
    } else {
        print_comparison(&options, &result, fen);
        cli_print_figures(result.board);
    }
    return result.equal ? CT_OK : CT_DIFFERENCE;
}

const cli_command cli_cmd_compare = {
    .name = "compare",
    .section = CLI_MOVES_AND_PERFT,
    .summary = "Find the first position where two move generators differ",
    .usage = "--depth N",
    .details =
        "With no --backend, --against or --engine, it compares rtl with sw. In JSON, `missing`\n"
        "are the moves that --backend lacks, and `extra` those that only it has.",
    .example = "chiptest compare --depth 4 --backend rtl --engine stockfish",
    .options = {CLI_POSITION_OPTIONS,
                {"depth", "N", "how many plies, from 1 to 31"},
                CLI_BACKEND_OPTIONS,
                {"against", "B", "the backend to compare with (default: sw)"},
                {"engine", "COMMAND", "compare with a UCI engine that has 'go perft'"},
                {"timeout", "SECONDS", "for each answer (default: 10, plus 1 per 100,000 nodes)"},
                CLI_JSON_OPTION},
    .run = run,
};
