#include "chess/epd.h"

#include "base/error.h"
#include "chess/notation.h"

#include <string.h>

#define BLANKS " \t\r\n"

bool ct_epd_starts_comment(const char *text) {
    return text[0] == '#' || (text[0] == '/' && text[1] == '/');
}

/* The quote that closes the string which opens at `text`, or NULL. */
static char *closing_quote(char *text) {
    for (char *each = text + 1; *each; each++) {
        if (*each == '"')
            return each;
        each += each[0] == '\\' && each[1] == '"' && strchr(each + 2, '"');
    }
    return NULL;
}

/* The ';', comment or end of line that ends an operation; NULL inside an open string. */
static char *end_of_operation(char *text) {
    char *each = text;
    for (; *each && *each != ';'; each++) {
        if (ct_epd_starts_comment(each) && (each == text || strchr(BLANKS, each[-1])))
            break;
        if (*each == '"')
            each = closing_quote(each);
        if (!each)
            return NULL;
    }
    return each;
}

static ct_epd_operation split_operation(char *text, char *end) {
    while (end > text && strchr(BLANKS, end[-1]))
        end--;
    *end = '\0';
    char *gap = text + strcspn(text, BLANKS), *operands = gap + strspn(gap, BLANKS);
    *gap = '\0';
    if (*operands == '"' && closing_quote(operands) == end - 1) {
        end[-1] = '\0';
        operands++;
    }
    return (ct_epd_operation){text, operands};
}

ct_status ct_epd_read(char *line, ct_epd *record, ct_error *error) {
    const char *rest;
    record->count = 0;
    CT_TRY(ct_fen_read_prefix(line, &record->setup, &rest, error));
    for (char *text = line + (rest - line);;) {
        text += strspn(text, BLANKS ";");
        if (!*text || ct_epd_starts_comment(text))
            return CT_OK;
        char *end = end_of_operation(text);
        if (!end)
            return CT_FAIL(error, CT_BAD_INPUT, "the quote in '%.40s' is never closed", text);
        if (record->count == CT_EPD_MAX_OPERATIONS)
            return CT_FAIL(error, CT_BAD_INPUT, "more than %d operations", CT_EPD_MAX_OPERATIONS);
        const bool last = *end != ';';
        record->operations[record->count++] = split_operation(text, end);
        if (last)
            return CT_OK;
        text = end + 1;
    }
}

const char *ct_epd_find(const ct_epd *record, const char *opcode) {
    for (unsigned i = 0; i < record->count; i++)
        if (!strcmp(record->operations[i].opcode, opcode))
            return record->operations[i].operands;
    return NULL;
}

ct_status ct_epd_next_line(ct_lines *lines, ct_error *error) {
    do
        CT_TRY(ct_lines_next(lines, error));
    while (lines->text &&
           (!*lines->text || strchr("%;", *lines->text) || ct_epd_starts_comment(lines->text)));
    return CT_OK;
}

ct_status ct_epd_next(ct_lines *lines, ct_epd *record, ct_error *error) {
    CT_TRY(ct_epd_next_line(lines, error));
    if (lines->text && ct_epd_read(lines->text, record, error) != CT_OK)
        return ct_lines_blame(lines, error);
    return CT_OK;
}
