#include "cli/commands/compare_report.h"

#include "cli/cli.h"

#include <ctype.h>
#include <inttypes.h>

const char *cli_side_name(const ct_compare_options *options, bool backend) {
    if (backend)
        return options->backend.name;
    return options->engine ? "the engine" : options->script ? "the script" : options->against.name;
}

/* ---- JSON ---- */

static json_t *json_of_moves(const ct_move_texts *list) {
    json_t *array = json_array();
    for (unsigned i = 0; list && i < list->count; i++)
        json_array_append_new(array, json_string(list->moves[i]));
    return array;
}

static void add_text(json_t *object, const char *name, const char *text) {
    if (*text)
        json_object_set_new(object, name, cli_json_text(text));
}

static json_t *json_of_finding(const ct_compare_options *options, const ct_finding *finding) {
    const char *side = finding->in_backend ? "backend"
                       : options->engine   ? "engine"
                       : options->script   ? "script"
                                           : "against";
    json_t *object =
        json_pack("{ss ss so ss si so so so so ss}", "kind", ct_finding_kind_name(finding->kind),
                  "side", side, "why", cli_json_text(finding->why), "fen", finding->fen, "depth",
                  (int)finding->depth, "path", json_of_moves(&finding->path), "omitted",
                  json_of_moves(&finding->omitted), "illegal", json_of_moves(&finding->illegal),
                  "positions", cli_json_count(finding->positions), "found_in", finding->found_in);
    add_text(object, "previous", finding->previous);
    add_text(object, "waveform", finding->waveform);
    return object;
}

static json_t *json_of_place(bool equal, const char *fen, const ct_move_texts *path,
                             const ct_move_texts *missing, const ct_move_texts *extra,
                             unsigned depth) {
    return json_pack("{sb ss* so so so si}", "equal", equal, "fen", fen, "path",
                     json_of_moves(path), "missing", json_of_moves(missing), "extra",
                     json_of_moves(extra), "depth", (int)depth);
}

static json_t *json_of_difference(const cli_comparison *comparison) {
    const ct_check_result *result = comparison->result;
    const ct_comparison *first = &result->first;
    const ct_finding *top = result->findings;
    if (comparison->job->setup)
        return json_of_place(first->equal, comparison->first_fen, &first->path, &first->missing,
                             &first->extra, first->depth);
    if (!result->failed)
        return json_of_place(true, NULL, NULL, NULL, NULL, result->depth);
    return json_of_place(false, top->fen, &top->path,
                         top->in_backend ? &top->omitted : &top->illegal,
                         top->in_backend ? &top->illegal : &top->omitted, top->depth);
}

json_t *cli_json_of_comparison(const cli_comparison *comparison) {
    const ct_check_result *result = comparison->result;
    json_t *object = json_of_difference(comparison), *findings = json_array();
    for (unsigned i = 0; i < result->finding_count; i++)
        json_array_append_new(findings, json_of_finding(comparison->options, &result->findings[i]));
    json_object_set_new(object, "nodes", cli_json_count(result->nodes));
    json_object_set_new(object, "reference_nodes", cli_json_count(result->reference_nodes));
    if (result->failed) {
        add_text(object, "why", result->findings->why);
        add_text(object, "kind", ct_finding_kind_name(result->findings->kind));
        add_text(object, "waveform", result->findings->waveform);
    }
    json_object_update_new(
        object, json_pack("{so so so sb so sf}", "positions", cli_json_count(result->positions),
                          "failed", cli_json_count(result->failed), "skipped",
                          cli_json_count(result->skipped), "stopped", result->stopped, "findings",
                          findings, "seconds", comparison->seconds));
    if (comparison->job->suite)
        json_object_set_new(object, "unreached_counts", cli_json_count(result->unreached_counts));
    if (comparison->job->random)
        json_object_set_new(object, "seed", cli_json_count(comparison->job->seed));
    add_text(object, "without", result->without);
    add_text(object, "perft_command", result->perft_command);
    return cli_json_add_figures(object, result->board);
}

/* ---- Text ---- */

static void print_moves(FILE *out, const char *label, const ct_move_texts *list) {
    if (!list->count)
        return;
    fputs(label, out);
    for (unsigned i = 0; i < list->count; i++)
        fprintf(out, " %s", list->moves[i]);
    fputc('\n', out);
}

static void print_board(FILE *out, const char *fen) {
    for (int rank = 8; rank; rank--, fen++) {
        fprintf(out, "    %d ", rank);
        for (; *fen != '/' && *fen != ' '; fen++)
            if (isdigit((unsigned char)*fen))
                fprintf(out, "%.*s", 2 * (*fen - '0'), " . . . . . . . .");
            else
                fprintf(out, " %c", *fen);
        fputc('\n', out);
    }
    fputs("       a b c d e f g h\n", out);
}

void cli_print_finding(FILE *out, const ct_compare_options *options, const ct_finding *finding) {
    fprintf(out, "%s: %s %s\n", ct_finding_kind_name(finding->kind),
            cli_side_name(options, finding->in_backend), finding->why);
    print_board(out, finding->fen);
    fprintf(out, "  FEN:      %s\n  Depth:    %u\n", finding->fen, finding->depth);
    print_moves(out, "  Path:    ", &finding->path);
    print_moves(out, "  Omitted: ", &finding->omitted);
    print_moves(out, "  Illegal: ", &finding->illegal);
    if (strcmp(finding->found_in, finding->fen) != 0)
        fprintf(out, "  Found in: %s\n", finding->found_in);
    if (*finding->previous)
        fprintf(out, "  Previous: %s\n", finding->previous);
    if (*finding->waveform)
        fprintf(out, "  Waveform: %s\n", finding->waveform);
}

static void print_one_position(const cli_comparison *comparison, const char *ours,
                               const char *theirs) {
    const ct_comparison *result = &comparison->result->first;
    if (result->equal) {
        printf("Equal to depth %u: %s and %s count %" PRIu64 " nodes\n", result->depth, ours,
               theirs, result->nodes);
        return;
    }
    printf("Different at depth %u", result->depth);
    /* A side that could not count has 0. */
    if (result->nodes && result->reference_nodes)
        printf(": %s counts %" PRIu64 " nodes, and %s %" PRIu64, ours, result->nodes, theirs,
               result->reference_nodes);
    putchar('\n');
    print_moves(stdout, "Path:", &result->path);
    printf("Position: %s\n", comparison->first_fen);
    for (int backend = 0; backend < 2; backend++) {
        const ct_move_texts *moves = backend ? &result->extra : &result->missing;
        if (moves->count)
            printf("Moves only in %s", backend ? ours : theirs);
        print_moves(stdout, ":", moves);
    }
}

static void print_many_positions(const cli_comparison *comparison, const char *ours,
                                 const char *theirs) {
    const ct_check_result *result = comparison->result;
    const char *plural = result->positions == 1 ? "" : "s";
    if (result->failed)
        printf("Different: %s and %s disagree in %" PRIu64 " of %" PRIu64 " position%s%s", ours,
               theirs, result->failed, result->positions, plural,
               result->stopped ? ", and the rest were not tried" : "");
    else
        printf("Equal: %s and %s count %" PRIu64 " nodes in %" PRIu64 " position%s", ours, theirs,
               result->nodes, result->positions, plural);
    if (comparison->job->random)
        printf(" (--seed %" PRIu64 ")", comparison->job->seed);
    putchar('\n');
    if (*result->without)
        printf("Not checked: %s\n", result->without);
    if (result->skipped)
        printf("Skipped for want of Chess960: %" PRIu64 "\n", result->skipped);
    if (result->unreached_counts)
        printf("Counts of the suite that lie deeper: %" PRIu64 " (see --max-nodes)\n",
               result->unreached_counts);
}

void cli_print_comparison(const cli_comparison *comparison) {
    const ct_compare_options *options = comparison->options;
    const ct_check_result *result = comparison->result;
    (comparison->job->setup ? print_one_position : print_many_positions)(
        comparison, cli_side_name(options, true), cli_side_name(options, false));
    for (unsigned i = 0; i < result->finding_count; i++) {
        putchar('\n');
        cli_print_finding(stdout, options, &result->findings[i]);
    }
    cli_print_figures(result->board);
}

/* ---- EPD ---- */

static void write_record(FILE *out, const char *fen, unsigned depth, uint64_t nodes,
                         const char *comment) {
    fprintf(out, "%s ;D%u %" PRIu64 " ;c0 \"", fen, depth, nodes);
    for (; *comment; comment++)
        fputc(*comment == '"' || *comment == '\\' ? '\'' : *comment, out);
    fputs("\"\n", out);
}

void cli_write_failures(FILE *out, const ct_check_result *result) {
    for (unsigned i = 0; i < result->finding_count; i++) {
        const ct_finding *finding = &result->findings[i];
        if (*finding->previous)
            write_record(out, finding->previous, 0, 1, "comes before the next");
        write_record(out, finding->fen, finding->depth, finding->nodes, finding->why);
    }
}
