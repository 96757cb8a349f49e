#include "compare/positions/suite.h"

#include "base/error.h"
#include "chess/epd.h"
#include "perft/suite/csv.h"
#include "perft/suite/read.h"

#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>

static ct_status add_position(ct_compare_cases *list, const ct_setup *setup,
                              const ct_suite_failure *counts, size_t count, ct_error *error) {
    ct_compare_case each = ct_case_of(setup);
    for (size_t i = 0; i < count; i++)
        each.most_depth = MAX(i ? each.most_depth : 1, counts[i].depth);
    return ct_add_case(list, each, error);
}

/* ct_suite_read() would want counts, and would drop an en passant square that allows no legal
 * capture. Such a square is the point of many a test position. */
static ct_status add_lines(ct_compare_cases *list, ct_suite_reader *reader, ct_error *error) {
    while (reader->lines.text) {
        reader->list->count = 0;
        CT_TRY(ct_suite_blame(reader, ct_suite_add_position(reader, reader->lines.text, error),
                              error));
        CT_TRY(add_position(list, &reader->setup, reader->list->cases, reader->list->count, error));
        CT_TRY(ct_epd_next_line(&reader->lines, error));
    }
    return CT_OK;
}

static ct_status add_counts(ct_compare_cases *list, const ct_suite_cases *counts, ct_error *error) {
    for (size_t start = 0, end = 0; start < counts->count; start = end) {
        const ct_suite_failure *first = &counts->cases[start];
        while (end < counts->count &&
               ct_position_equal(&first->position, &counts->cases[end].position))
            end++;
        const ct_setup setup = {first->position, first->halfmove_clock, first->move_number,
                                .passed_square = CT_NO_SQUARE};
        CT_TRY(add_position(list, &setup, first, end - start, error));
    }
    return CT_OK;
}

static ct_status add_file(ct_compare_cases *list, ct_suite_reader *reader, ct_error *error) {
    CT_TRY(ct_epd_next_line(&reader->lines, error));
    const char *text = reader->lines.text, *path = reader->suite->path;
    if (!text)
        return CT_FAIL(error, CT_BAD_INPUT, "%s holds no positions", reader->lines.name);
    if (!ct_csv_has_line(&(ct_suite_csv){0}, text))
        return add_lines(list, reader, error);

    struct stat file;
    if (!strcmp(path, "-") || stat(path, &file) || !S_ISREG(file.st_mode)) {
        ct_error_set(error, "no FEN starts this line, and other layouts must come from a file");
        return ct_lines_blame(&reader->lines, error);
    }
    CT_TRY(ct_suite_read(reader->suite, reader->list, error));
    return add_counts(list, reader->list, error);
}

ct_status ct_add_suite(ct_compare_cases *list, const ct_check_job *job, ct_error *error) {
    const ct_suite suite = {job->suite, .on_warning = job->on_warning, .context = job->context};
    ct_suite_cases counts = {0};
    ct_suite_reader reader = {.suite = &suite, .list = &counts};
    CT_TRY(ct_lines_open(&reader.lines, job->suite, error));
    const ct_status status = add_file(list, &reader, error);
    ct_lines_close(&reader.lines);
    free(counts.cases);
    return status;
}
