/* The layouts:   FEN ;D1 20 ;D2 400      FEN,20,400      epd FEN
 *                                        FEN;20;400      perft 1 20                             */
#include "perft/suite_read.h"

#include "base/error.h"
#include "chess/epd.h"
#include "chess/notation.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"
#define CELL_ENDS ",;"
#define DIGITS "0123456789"

enum { MOST_CASES = 1 << 24 };

typedef struct {
    const ct_suite *suite;
    ct_suite_cases *list;
    ct_lines lines;
    ct_position position;
    unsigned long block_line; /* of the `epd` line that `perft` lines belong to; 0 for none */
    size_t count_before_position;
} reader;

static ct_status take_number(const char **text, const char *what, uint64_t most, uint64_t *value,
                             ct_error *error) {
    const char *word = *text + strspn(*text, BLANKS);
    const int length = (int)strcspn(word, BLANKS CELL_ENDS);
    errno = 0;
    *value = strtoull(word, NULL, 10);
    if (!length)
        return CT_FAIL(error, CT_BAD_INPUT, "the %s is missing", what);
    if ((int)strspn(word, DIGITS) != length || errno || *value > most)
        return CT_FAIL(error, CT_BAD_INPUT, "the %s is '%.*s', not a whole number from 0 to %ju",
                       what, length < 40 ? length : 40, word, (uintmax_t)most);
    *text = word + length + strspn(word + length, BLANKS);
    return CT_OK;
}

static ct_status add_case(reader *self, uint64_t depth, const char **text, ct_error *error) {
    ct_suite_cases *list = self->list;
    uint64_t nodes;
    CT_TRY(take_number(text, "count", INT64_MAX, &nodes, error));
    if (depth > CT_MAX_PERFT_DEPTH)
        return CT_FAIL(error, CT_BAD_INPUT, "the depth is beyond %d", CT_MAX_PERFT_DEPTH);
    if (list->count == MOST_CASES)
        return CT_FAIL(error, CT_BAD_INPUT, "the suite has more than %d counts", MOST_CASES);
    if (list->count == list->room) {
        list->room = 2 * list->room + 256;
        ct_suite_failure *larger = realloc(list->cases, list->room * sizeof *larger);
        if (!larger)
            return CT_OUT_OF_MEMORY(error);
        list->cases = larger;
    }
    list->cases[list->count++] = (ct_suite_failure){.position = self->position,
                                                    .line = self->lines.number,
                                                    .depth = (unsigned)depth,
                                                    .expected = nodes};
    return CT_OK;
}

/* `count_text` may be `depth_text` itself, which has then moved on. */
static ct_status add_labelled_case(reader *self, const char **depth_text, const char **count_text,
                                   ct_error *error) {
    uint64_t depth;
    CT_TRY(take_number(depth_text, "depth", CT_MAX_PERFT_DEPTH, &depth, error));
    CT_TRY(add_case(self, depth, count_text, error));
    if (**depth_text || **count_text)
        return CT_FAIL(error, CT_BAD_INPUT, "unexpected '%.40s' beside a count",
                       **depth_text ? *depth_text : *count_text);
    return CT_OK;
}

static bool starts_row(const char *text) {
    return *text && strchr(CELL_ENDS, *text) &&
           isdigit((unsigned char)text[strspn(text, CELL_ENDS BLANKS)]);
}

/* A bare count's column is its depth, so an empty cell keeps its place. */
static ct_status read_row(reader *self, const char *text, ct_error *error) {
    for (uint64_t depth = 1; *text && !ct_epd_starts_comment(text); depth++) {
        if (!strchr(CELL_ENDS, *text))
            return CT_FAIL(error, CT_BAD_INPUT, "unexpected '%.40s' beside a count", text);
        text += 1 + strspn(text + 1, BLANKS);
        if (!strchr(CELL_ENDS, *text) && !ct_epd_starts_comment(text))
            CT_TRY(add_case(self, depth, &text, error));
    }
    return CT_OK;
}

/* Without this, the first two counts of a tab-separated row could pass for the FEN's counters. */
static void tabs_to_commas(char *text) {
    char *tab = strchr(text, '\t');
    const char *end = tab ? tab + strspn(tab, DIGITS BLANKS) : NULL;
    if (end && (!*end || ct_epd_starts_comment(end)))
        for (; tab; tab = strchr(tab, '\t'))
            *tab = ',';
}

/* Other operations are passed over, but not one that looks like a mistyped count. */
static ct_status read_operation(reader *self, ct_epd_operation operation, ct_error *error) {
    const char *opcode = operation.opcode, *operands = operation.operands;
    if (!strcmp(opcode, "perft"))
        return add_labelled_case(self, &operands, &operands, error);
    if (toupper((unsigned char)opcode[0]) == 'D' && !islower((unsigned char)opcode[1])) {
        opcode++;
        return add_labelled_case(self, &opcode, &operands, error);
    }
    const bool comment = opcode[0] == 'c' && isdigit((unsigned char)opcode[1]);
    if (!islower((unsigned char)opcode[0]) || (!comment && strpbrk(opcode, DIGITS)))
        return CT_FAIL(error, CT_BAD_INPUT, "'%.40s' is no count; write 'D1 20'", opcode);
    return CT_OK;
}

static ct_status read_position(reader *self, char *text, ct_error *error) {
    ct_epd record;
    const char *rest;
    CT_TRY(ct_fen_read_prefix(text, &record.setup, &rest, error));
    if (record.setup.warning[0] && self->suite->on_warning) {
        ct_error warning;
        ct_error_set(&warning, "%s:%lu: %s", self->lines.name, self->lines.number,
                     record.setup.warning);
        self->suite->on_warning(self->suite->context, warning.message);
    }
    self->position = record.setup.position;
    self->count_before_position = self->list->count;
    if (starts_row(rest))
        return read_row(self, rest, error);
    CT_TRY(ct_epd_read(text, &record, error));
    for (unsigned i = 0; i < record.count; i++)
        CT_TRY(read_operation(self, record.operations[i], error));
    return CT_OK;
}

static ct_status end_block(reader *self, ct_error *error) {
    if (self->block_line && self->list->count == self->count_before_position) {
        self->lines.number = self->block_line;
        return CT_FAIL(error, CT_BAD_INPUT, "no counts follow the position");
    }
    self->block_line = 0;
    return CT_OK;
}

/* What follows the line's first word if that is `word`, else NULL. */
static char *after_word(char *text, const char *word) {
    const size_t length = strcspn(text, BLANKS);
    return length == strlen(word) && !strncmp(text, word, length) ? text + length : NULL;
}

static ct_status read_line(reader *self, char *text, ct_error *error) {
    const char *numbers = after_word(text, "perft");
    if (numbers) {
        if (!self->block_line)
            return CT_FAIL(error, CT_BAD_INPUT, "no 'epd' line comes before this count");
        text[strcspn(text, "#")] = '\0';
        return add_labelled_case(self, &numbers, &numbers, error);
    }
    if (after_word(text, "id"))
        return CT_OK;
    CT_TRY(end_block(self, error));
    char *block_position = after_word(text, "epd");
    if (block_position) {
        self->block_line = self->lines.number;
        return read_position(self, block_position, error);
    }
    tabs_to_commas(text);
    CT_TRY(read_position(self, text, error));
    if (self->list->count == self->count_before_position)
        return CT_FAIL(error, CT_BAD_INPUT, "no counts, such as ';D1 20', follow the position");
    return CT_OK;
}

static ct_status read_file(reader *self, ct_error *error) {
    do {
        CT_TRY(ct_epd_next_line(&self->lines, error));
        char *text = self->lines.text;
        const ct_status status = text ? read_line(self, text, error) : end_block(self, error);
        if (status != CT_OK)
            return status == CT_BAD_INPUT ? ct_lines_blame(&self->lines, error) : status;
    } while (self->lines.text);
    if (!self->list->count)
        return CT_FAIL(error, CT_BAD_INPUT, "%s holds no counts", self->lines.name);
    return CT_OK;
}

static ct_status read_built_in(reader *self, ct_error *error) {
    self->lines.name = "the built-in suite";
    for (const char *const *line = ct_built_in_suite; *line; line++) {
        char text[256];
        snprintf(text, sizeof text, "%s", *line);
        self->lines.number++;
        CT_TRY(read_line(self, text, error));
    }
    return CT_OK;
}

ct_status ct_suite_read(const ct_suite *suite, ct_suite_cases *list, ct_error *error) {
    reader self = {.suite = suite, .list = list};
    *list = (ct_suite_cases){0};
    if (suite->path)
        CT_TRY(ct_lines_open(&self.lines, suite->path, error));
    const ct_status status = suite->path ? read_file(&self, error) : read_built_in(&self, error);
    ct_lines_close(&self.lines);
    if (status != CT_OK) {
        free(list->cases);
        *list = (ct_suite_cases){0};
    }
    return status;
}
