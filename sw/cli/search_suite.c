#include "cli/search_suite.h"

#include "chess/epd.h"
#include "cli/cli.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ANSWERS = 32, ID_SIZE = 64, MOST_PROBLEMS = 1000000 };

typedef struct {
    unsigned count;
    ct_move moves[MOST_ANSWERS];
} answers;

typedef struct {
    ct_position position;
    unsigned halfmove_clock;
    bool chess960;
    answers best, avoid; /* the operations bm and am */
    int mate;            /* dm */
    char id[ID_SIZE];
} problem;

typedef struct {
    problem *problems;
    size_t count, capacity;
} suite;

static ct_status read_answers(const ct_epd *record, const char *opcode, answers *found,
                              ct_error *error) {
    const char *text = ct_epd_find(record, opcode);
    for (size_t length; text && *(text += strspn(text, " \t,")); text += length) {
        char word[32];
        length = strcspn(text, " \t,");
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        if (found->count == MOST_ANSWERS)
            return CT_FAIL(error, CT_BAD_INPUT, "%s has over %d moves", opcode, MOST_ANSWERS);
        CT_TRY(ct_move_read(&record->setup.position, word, &found->moves[found->count++], error));
    }
    return CT_OK;
}

static ct_status read_problem(const ct_epd *record, unsigned long line, problem *read,
                              ct_error *error) {
    *read = (problem){.position = record->setup.position,
                      .halfmove_clock = record->setup.halfmove_clock,
                      .chess960 = record->setup.chess960};
    CT_TRY(read_answers(record, "bm", &read->best, error));
    CT_TRY(read_answers(record, "am", &read->avoid, error));
    const char *mate = ct_epd_find(record, "dm"), *id = ct_epd_find(record, "id");
    if (mate) {
        char *end;
        const long moves = strtol(mate, &end, 10);
        if (*end || moves < 1 || moves > CT_MAX_LINE_PLIES / 2)
            return CT_FAIL(error, CT_BAD_INPUT, "dm takes 1 to %d moves, not '%.24s'",
                           CT_MAX_LINE_PLIES / 2, mate);
        read->mate = (int)moves;
    }
    if (!read->best.count && !read->avoid.count && !read->mate)
        return CT_FAIL(error, CT_BAD_INPUT, "the record has no bm, am or dm");
    if (id)
        snprintf(read->id, ID_SIZE, "%s", id);
    else
        snprintf(read->id, ID_SIZE, "line %lu", line);
    return CT_OK;
}

static ct_status read_problems(ct_lines *lines, suite *all, ct_error *error) {
    for (ct_epd record;;) {
        CT_TRY(ct_epd_next(lines, &record, error));
        if (!lines->text)
            return all->count ? CT_OK
                              : CT_FAIL(error, CT_BAD_INPUT, "%s has no positions", lines->name);
        if (all->count == MOST_PROBLEMS)
            return CT_FAIL(error, CT_BAD_INPUT, "%s has over %d positions", lines->name,
                           MOST_PROBLEMS);
        if (all->count == all->capacity) {
            all->capacity = 2 * all->capacity + 64;
            problem *larger = realloc(all->problems, all->capacity * sizeof *larger);
            if (!larger)
                return CT_OUT_OF_MEMORY(error);
            all->problems = larger;
        }
        if (record.setup.warning[0])
            cli_warn("%s:%lu: %s", lines->name, lines->number, record.setup.warning);
        if (read_problem(&record, lines->number, &all->problems[all->count++], error) != CT_OK)
            return ct_lines_blame(lines, error);
    }
}

static bool is_among(const answers *listed, ct_move move) {
    for (unsigned i = 0; i < listed->count; i++)
        if (listed->moves[i] == move)
            return true;
    return false;
}

static bool solves(const problem *posed, const ct_search_line *line) {
    return line->length && (!posed->best.count || is_among(&posed->best, line->moves[0])) &&
           !is_among(&posed->avoid, line->moves[0]) &&
           (!posed->mate || (line->mate > 0 && line->mate <= posed->mate));
}

static json_t *describe_miss(const problem *posed, const ct_search_line *line) {
    char fen[CT_FEN_SIZE], move[CT_MOVE_TEXT_SIZE] = "0000";
    if (line->length)
        ct_move_uci(&posed->position, line->moves[0], posed->chess960, move);
    return json_pack("{so ss ss si}", "id", cli_json_text(posed->id), "fen",
                     ct_fen_write(&posed->position, fen), "bestmove", move, "score", line->score);
}

typedef struct {
    json_t *missed;
    uint64_t nodes;
    double seconds;
} tally;

static ct_status attempt_all(ct_engine *engine, ct_search_request request, const suite *all,
                             tally *result, ct_error *error) {
    cli_progress_bar bar;
    const ct_progress progress = cli_progress_start(&bar, "search");
    ct_status status = CT_OK;
    for (size_t i = 0; i < all->count && status == CT_OK; i++) {
        problem *posed = &all->problems[i];
        request.position = posed->position;
        request.halfmove_clock = posed->halfmove_clock;
        ct_search_line line;
        ct_engine_clear(engine);
        status = ct_engine_search(engine, &request, &line, error);
        result->nodes += line.nodes;
        result->seconds += line.seconds;
        if (!solves(posed, &line) &&
            json_array_append_new(result->missed, describe_miss(posed, &line)))
            status = CT_OUT_OF_MEMORY(error);
        if (progress.report)
            progress.report(progress.context, (double)(i + 1) / (double)all->count);
    }
    cli_progress_end(&bar);
    return status;
}

static ct_status print_tally(const tally *result, size_t total, bool json, ct_error *error) {
    const size_t solved = total - json_array_size(result->missed);
    if (json)
        return cli_print_json(json_pack("{so so sO so sf}", "solved", cli_json_count(solved),
                                        "total", cli_json_count(total), "missed", result->missed,
                                        "nodes", cli_json_count(result->nodes), "seconds",
                                        result->seconds),
                              error);
    for (size_t i = 0; i < total - solved; i++) {
        const json_t *miss = json_array_get(result->missed, i);
        printf("missed %s: played %s\n", json_string_value(json_object_get(miss, "id")),
               json_string_value(json_object_get(miss, "bestmove")));
    }
    printf("solved %zu of %zu in %.1f s\n", solved, total, result->seconds);
    return CT_OK;
}

ct_status cli_search_suite(ct_engine *engine, const ct_search_request *limits, const char *path,
                           bool json, ct_error *error) {
    ct_lines lines;
    CT_TRY(ct_lines_open(&lines, path, error));
    suite all = {0};
    tally result = {.missed = json_array()};
    ct_status status = read_problems(&lines, &all, error);
    ct_lines_close(&lines);
    if (status == CT_OK)
        status = attempt_all(engine, *limits, &all, &result, error);
    if (status == CT_OK)
        status = print_tally(&result, all.count, json, error);
    json_decref(result.missed);
    free(all.problems);
    return status;
}
