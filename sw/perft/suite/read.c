/* Hands each line to its layout's reader, and reads EPD and blocks of `epd` and `perft` lines. */
#include "perft/suite/read.h"

#include "base/error.h"
#include "chess/epd.h"
#include "perft/suite/built_in.h"
#include "perft/suite/csv.h"
#include "perft/suite/json.h"

#include <ctype.h>
#include <string.h>

#define BLANKS " \t"

/* Scripts write a whole JSON array on one line. */
enum { LONGEST_LINE = 1 << 26 };

typedef struct {
    ct_suite_reader reader;
    ct_suite_csv csv;
    unsigned long block_line; /* of the `epd` line that `perft` lines belong to; 0 for none */
} suite_file;

static ct_status end_block(suite_file *file, ct_error *error) {
    const ct_status status = file->block_line ? ct_suite_end_position(&file->reader, error) : CT_OK;
    if (status != CT_OK)
        file->reader.lines.number = file->block_line;
    file->block_line = 0;
    return status;
}

/* What follows the line's first word if that is `word`, else NULL. */
static char *after_word(char *text, const char *word) {
    const size_t length = strcspn(text, BLANKS);
    if (length != strlen(word) || strncmp(text, word, length) != 0)
        return NULL;
    return text + length + strspn(text + length, BLANKS);
}

static ct_status read_block_count(suite_file *file, char *text, ct_error *error) {
    if (!file->block_line)
        return CT_FAIL(error, CT_BAD_INPUT, "no 'epd' line comes before this count");
    char *end = text + strcspn(text, "#");
    while (end > text && isblank((unsigned char)end[-1]))
        end--;
    *end = '\0';
    return ct_suite_add_depth_and_count(&file->reader, text, error);
}

static ct_status read_line(suite_file *file, char *text, ct_error *error) {
    char *count = after_word(text, "perft"), *position = after_word(text, "epd");
    const char *name = after_word(text, "id"), *board = ct_find_board(text);
    const bool in_table = *text && ct_csv_has_line(&file->csv, text);
    if (count && (file->block_line || (isdigit((unsigned char)*count) && !board)))
        return read_block_count(file, count, error);
    if (!*text || (name && !board && !strchr(name, '\t')) ||
        (!in_table && (strchr("%;", *text) || ct_epd_starts_comment(text))))
        return CT_OK;
    CT_TRY(end_block(file, error));
    if (position && board) {
        file->block_line = file->reader.lines.number;
        return ct_suite_add_position(&file->reader, position, error);
    }
    if (in_table)
        return ct_csv_read_row(&file->csv, &file->reader, error);
    CT_TRY(ct_suite_add_position(&file->reader, text, error));
    return ct_suite_end_position(&file->reader, error);
}

static ct_status read_lines(suite_file *file, ct_error *error) {
    ct_suite_reader *reader = &file->reader;
    CT_TRY(ct_lines_open(&reader->lines, reader->suite->path, error));
    reader->lines.longest = LONGEST_LINE;
    for (;;) {
        CT_TRY(ct_lines_next(&reader->lines, error));
        char *text = reader->lines.text;
        if (!text)
            break;
        if (!reader->list->count && !file->csv.width && strspn(text, "[{"))
            return ct_suite_read_json(reader, error);
        CT_TRY(ct_suite_blame(reader, read_line(file, text, error), error));
    }
    CT_TRY(ct_suite_blame(reader, end_block(file, error), error));
    return ct_suite_blame(reader, ct_csv_finish(&file->csv, reader, error), error);
}

static ct_status read_built_in(ct_suite_reader *reader, ct_error *error) {
    for (const ct_built_in_position *each = ct_built_in_suite; each->fen; each++) {
        reader->lines.number++;
        CT_TRY(ct_fen_read(each->fen, &reader->setup, error));
        for (unsigned i = 0; each->nodes[i]; i++)
            CT_TRY(ct_suite_add_nodes(reader, i + 1, each->nodes[i], error));
    }
    return CT_OK;
}

static ct_status read_suite(const ct_suite *suite, bool counts_optional, ct_suite_cases *list,
                            ct_error *error) {
    suite_file file = {.reader = {suite, list, .counts_optional = counts_optional}};
    *list = (ct_suite_cases){0};
    if (!suite->path)
        return read_built_in(&file.reader, error);
    const ct_status status = read_lines(&file, error);
    ct_lines_close(&file.reader.lines);
    if (status == CT_OK && !list->count)
        return CT_FAIL(error, CT_BAD_INPUT, "%s holds no %s", file.reader.lines.name,
                       counts_optional ? "positions" : "counts");
    return status;
}

ct_status ct_suite_read(const ct_suite *suite, ct_suite_cases *list, ct_error *error) {
    return read_suite(suite, false, list, error);
}

ct_status ct_suite_read_positions(const ct_suite *suite, ct_suite_cases *list, ct_error *error) {
    return read_suite(suite, true, list, error);
}
