#include "perft/suite/csv.h"

#include "base/error.h"
#include "chess/epd.h"
#include "chess/notation.h"
#include "count/count.h"
#include "perft/counts.h"

#include <csv.h>
#include <ctype.h>
#include <string.h>

#define DELIMITERS ",;\t"
#define DIGITS "0123456789"

/* As "D2 400" is. */
static bool is_labelled_count(const char *text) {
    return tolower((unsigned char)text[0]) == 'd' && isdigit((unsigned char)text[1]);
}

bool ct_csv_has_line(const ct_suite_csv *csv, const char *text) {
    const char *board = ct_find_board(text), *rest;
    /* A semicolon starts an EPD comment, or ends an empty first cell. */
    if (*text == ';')
        return board ? csv->has_labels || csv->width : !csv->delimiter && strcasestr(text, ";fen;");
    /* "#7" before a FEN's cell is a label. */
    if (*text == '%' || ct_epd_starts_comment(text))
        return board && *text == '#' && strspn(text + 1, DIGITS) &&
               strspn(text + 1 + strspn(text + 1, DIGITS), DELIMITERS);
    if (board != text)
        return true;
    /* Here the first two counts could pass for the FEN's counters. */
    const char *tab = strchr(text, '\t');
    if (tab && (csv->width || (isdigit((unsigned char)tab[strspn(tab, " \t\"")]) &&
                               !strchr(tab, ';') && !strstr(tab, "\tD"))))
        return true;
    if (ct_fen_read_prefix(text, &(ct_setup){0}, &rest, NULL) != CT_OK || !strspn(rest, ",;"))
        return false;
    const char *next = rest + strspn(rest, "; \"");
    return *rest == ',' || isdigit((unsigned char)*next) ||
           (csv->width && !is_labelled_count(next));
}

/* ---- From lines to cells ---- */

/* The one beside the FEN, where no label can mislead. */
static char delimiter_of(const ct_suite_csv *csv, const char *text) {
    const char *board = ct_find_board(text);
    if (!board && csv->delimiter && strchr(text, csv->delimiter))
        return csv->delimiter;
    const char *found = strpbrk(board ? board : text, DELIMITERS);
    for (; !found && board && board > text; board--)
        found = strchr(DELIMITERS, board[-1]);
    return found ? *found : ',';
}

static void cut_comment(char *text) {
    const char *board = ct_find_board(text);
    for (char *each = text + (board ? board - text : 0); *each && *each != '"'; each++)
        if (strchr(DELIMITERS " ", *each) && ct_epd_starts_comment(each + 1))
            each[1] = '\0';
}

typedef struct {
    ct_row *row;
    bool ended;
} splitting;

static void end_cell(void *bytes, size_t size, void *context) {
    const char *text = size ? bytes : "";
    for (; size && isspace((unsigned char)text[size - 1]); size--)
        continue;
    for (; size && isspace((unsigned char)*text); size--)
        text++;
    ct_row_append(((splitting *)context)->row, strndup(text, size));
}

static void end_row(int terminator, void *context) {
    (void)terminator;
    ((splitting *)context)->ended = true;
}

/* A cell in quotes may span lines. */
static ct_status split_row(ct_lines *lines, char delimiter, ct_row *row, ct_error *error) {
    const unsigned long first_line = lines->number;
    struct csv_parser parser;
    splitting state = {row, false};
    ct_status status = CT_OK;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    while (status == CT_OK && lines->text) {
        csv_parse(&parser, lines->text, strlen(lines->text), end_cell, end_row, &state);
        csv_parse(&parser, "\n", 1, end_cell, end_row, &state);
        if (state.ended)
            break;
        status = csv_error(&parser) ? CT_OUT_OF_MEMORY(error) : ct_lines_next(lines, error);
        /* Else a stray quote would hide the rows up to the next. */
        if (lines->text && ct_find_board(lines->text) && !strchr(lines->text, '"'))
            break;
    }
    csv_free(&parser);
    if (status != CT_OK || state.ended)
        return status;
    lines->number = first_line;
    return CT_FAIL(error, CT_BAD_INPUT, "a quote is never closed");
}

/* ---- Rows without a FEN ---- */

static bool take_as_header(ct_suite_csv *csv, const ct_row *row) {
    int columns[CT_ROW_CELLS], filled = 0, for_counts = 0, numerals = 0;
    for (int i = 0; i < row->count; i++) {
        columns[i] = ct_column_named(row->cells[i]);
        const bool numeral = isdigit((unsigned char)*row->cells[i]);
        /* Numerals name columns only as 1, 2, 3 ... do. */
        if (numeral && columns[i] != ++numerals)
            return false;
        filled += *row->cells[i] != '\0';
        for_counts += columns[i] > CT_COLUMN_FEN && columns[i] <= CT_MAX_PERFT_DEPTH;
    }
    if (filled < 2 || !for_counts || (numerals == 1 && for_counts == 1))
        return false;
    csv->width = row->count;
    memcpy(csv->columns, columns, (size_t)row->count * sizeof *columns);
    return true;
}

/* A row of counts whose FEN is broken must not pass for a title. */
static bool may_be_passed_over(const ct_suite_reader *reader, const ct_row *row) {
    for (int i = 0; i < row->count; i++) {
        const char *cell = row->cells[i];
        if (*cell &&
            (reader->list->count || is_labelled_count(cell) || (i && !cell[strspn(cell, DIGITS)])))
            return false;
    }
    return true;
}

/* ---- Rows with one ---- */

/* The software generator only tells the layout here. */
static bool is_true_count(const ct_suite_failure *number) {
    return number->expected == ct_count_leaves(&number->position, number->depth, true);
}

/* Positive if two numbers can only be a depth and a count, negative if they can only be the counts
 * at depths 1 and 2. */
static int vote_of(const ct_suite_failure pair[2]) {
    const uint64_t first = pair[0].expected, second = pair[1].expected;
    if (first > CT_MAX_PERFT_DEPTH && second <= CT_MAX_PERFT_DEPTH && !is_true_count(&pair[0]))
        return 0; /* it may be a count, and then its depth */
    if (first > CT_MAX_PERFT_DEPTH || (second && !(2 * second >> first)))
        return -1;
    return is_true_count(&pair[0]) ? -is_true_count(&pair[1]) : 1;
}

/* Whether a row's one number is no count at depth 1, as in "FEN,3," and "3,FEN,8902". */
static bool is_half_a_pair(const ct_row *row, int fen, const ct_suite_failure *number) {
    const bool count_is_empty =
        number->expected <= CT_MAX_PERFT_DEPTH && fen + 2 < row->count && !*row->cells[fen + 2];
    const bool follows_number = fen && isdigit((unsigned char)*row->cells[fen - 1]);
    return (count_is_empty || follows_number) && !is_true_count(number);
}

/* A count's column is its depth, so an empty cell keeps its place. Labels may end the row. */
static ct_status read_bare_counts(ct_suite_csv *csv, ct_suite_reader *reader, const ct_row *row,
                                  int fen, ct_error *error) {
    int end = row->count, numbers = 0;
    while (end > fen + 1 && !strspn(row->cells[end - 1], DIGITS "+-") &&
           !is_labelled_count(row->cells[end - 1]))
        end--;
    for (int i = fen + 1; i < end; i++) {
        const char *cell = row->cells[i];
        numbers += isdigit((unsigned char)*cell) != 0;
        if (is_labelled_count(cell))
            CT_TRY(ct_suite_add_depth_and_count(reader, cell + 1, error));
        else if (*cell)
            CT_TRY(ct_suite_add_count(reader, (uint64_t)(i - fen), cell, error));
    }
    CT_TRY(ct_suite_end_position(reader, error));
    const bool pair = numbers == 2 && end == fen + 3;
    csv->pairs += pair;
    const ct_suite_failure *last = &reader->list->cases[reader->list->count - 1];
    const bool alone = numbers == 1 && end == fen + 2;
    csv->lead_of_depths += pair                                      ? vote_of(last - 1)
                           : alone && is_half_a_pair(row, fen, last) ? 1
                                                                     : -1;
    if (!pair && !csv->odd_line)
        csv->odd_line = reader->lines.number;
    return CT_OK;
}

/* Columns are lined up by the FEN's, since some programs leave out the first one's name. */
static ct_status read_named_counts(const ct_suite_csv *csv, ct_suite_reader *reader,
                                   const ct_row *row, int fen, ct_error *error) {
    int first = 0;
    for (int i = csv->width - 1; i >= 0; i--)
        first = csv->columns[i] == CT_COLUMN_FEN ? fen - i : first;
    for (int i = first + csv->width; i < row->count; i++)
        if (*row->cells[i] && !ct_epd_starts_comment(row->cells[i]))
            return CT_FAIL(error, CT_BAD_INPUT, "the header has no column for '%.40s'",
                           row->cells[i]);
    return ct_row_add_counts(reader, row, csv->columns, csv->width, first, error);
}

static ct_status read_cells(ct_suite_csv *csv, ct_suite_reader *reader, const ct_row *row,
                            ct_error *error) {
    bool has_board = false;
    for (int i = 0; i < row->count; i++)
        has_board |= ct_find_board(row->cells[i]) != NULL;
    if (!has_board && (take_as_header(csv, row) || may_be_passed_over(reader, row)))
        return CT_OK;
    int fen;
    CT_TRY(ct_row_add_position(reader, row, &fen, error));
    csv->has_labels = fen > 0;
    return csv->width ? read_named_counts(csv, reader, row, fen, error)
                      : read_bare_counts(csv, reader, row, fen, error);
}

ct_status ct_csv_read_row(ct_suite_csv *csv, ct_suite_reader *reader, ct_error *error) {
    ct_row row = {0};
    if (!csv->width)
        cut_comment(reader->lines.text);
    const char delimiter = delimiter_of(csv, reader->lines.text);
    const bool has_board = ct_find_board(reader->lines.text) != NULL;
    ct_status status = split_row(&reader->lines, delimiter, &row, error);
    /* A line comes without the tabs at its end, so it may have had an empty last cell. */
    if (has_board && delimiter == '\t')
        ct_row_append(&row, strdup(""));
    if (status == CT_OK)
        status = read_cells(csv, reader, &row, error);
    if (csv->width || reader->list->count)
        csv->delimiter = delimiter;
    ct_row_clear(&row);
    return status;
}

ct_status ct_csv_finish(const ct_suite_csv *csv, ct_suite_reader *reader, ct_error *error) {
    ct_suite_cases *list = reader->list;
    if ((!csv->pairs && !csv->odd_line) || csv->lead_of_depths < 0)
        return CT_OK;
    if (!csv->lead_of_depths || 2 * csv->pairs != list->count) {
        reader->lines.number = csv->odd_line ? csv->odd_line : list->cases[0].line;
        return CT_FAIL(
            error, CT_BAD_INPUT,
            "it is not clear whether each row gives a depth and a count: fill in any "
            "that is missing, or add a header, such as 'fen,depth,nodes' or 'fen,D1,D2'");
    }
    for (list->count = 0; list->count < csv->pairs; list->count++) {
        const ct_suite_failure depth = list->cases[2 * list->count];
        ct_suite_failure *merged = &list->cases[list->count];
        reader->lines.number = depth.line;
        CT_TRY(ct_perft_check_depth(depth.expected, error));
        *merged = list->cases[2 * list->count + 1];
        merged->depth = (unsigned)depth.expected;
    }
    return CT_OK;
}
