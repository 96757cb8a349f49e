#include "sources/epd/list.h"

#include "base/error.h"
#include "base/lines.h"
#include "base/text.h"
#include "chess/epd.h"
#include "sources/epd/plain_fen.h"

#include <ctype.h>
#include <stdlib.h>

#define DIGITS "0123456789"

static bool is_comment(const char *text) {
    return *text == '%' || *text == ';' || ct_epd_starts_comment(text);
}

bool ct_list_is_likely(const char *start, size_t size) {
    char text[4096] = "";
    memcpy(text, start, size < sizeof text ? size : sizeof text - 1);
    const char *at = text + strspn(text, " \t\r\n");
    while (is_comment(at)) {
        at += strcspn(at, "\r\n");
        at += strspn(at, " \t\r\n");
    }
    unsigned slashes = 0;
    for (size_t left = strspn(at, "PNBRQKpnbrqk12345678/"); left--;)
        slashes += at[left] == '/';
    return slashes == 7;
}

/* ---- The usual line ---- */

/* What `set dump --paths` writes. */
static bool read_plain_paths(const char *at, const char *end, uint64_t *paths) {
    static const char counters[] = " 0 1", opcode[] = " paths ";
    if (!strncmp(at, counters, strlen(counters)))
        at += strlen(counters);
    if (strncmp(at, opcode, strlen(opcode)) != 0)
        return false;
    at += strlen(opcode);
    if (at + strspn(at, DIGITS) != end - 1 || end[-1] != ';')
        return false;
    *paths = strtoull(at, NULL, 10);
    return *paths > 0;
}

/* Whether what follows a FEN's four fields can neither be refused nor count: it is too short for
 * too many operations, closes its quotes, and names none of hmvc, fmvn and paths. */
static bool can_be_passed_over(const char *at, const char *end) {
    if (at < end && ((*at != ' ' && *at != ';') || end - at > 2 * CT_EPD_MAX_OPERATIONS))
        return false;
    bool quoted = false;
    for (; at < end; at++) {
        if (*at < ' ' || *at > '~' || *at == '\\' || (at[0] == 'm' && at[1] == 'v') ||
            (at[0] == 'p' && !strncmp(at, "paths", strlen("paths"))))
            return false;
        quoted ^= *at == '"';
    }
    return !quoted;
}

static bool read_usual_line(const char *text, const char *end, ct_list_line *line) {
    const char *rest = ct_read_plain_fen(text, &line->position);
    line->text = text;
    line->length = (size_t)(end - text);
    line->paths = 1;
    return rest && rest <= end &&
           (can_be_passed_over(rest, end) || read_plain_paths(rest, end, &line->paths));
}

/* ---- Any line ---- */

static ct_status read_record(char *text, const ct_list_listener *listener, ct_list_line *line,
                             ct_error *error) {
    ct_epd record;
    CT_TRY(ct_epd_read(text, &record, error));
    const char *paths = ct_epd_find(&record, "paths");
    line->position = record.setup.position;
    line->paths = paths ? strtoull(paths, NULL, 10) : 1;
    if (paths && (!line->paths || paths[strspn(paths, DIGITS)]))
        return CT_FAIL(error, CT_BAD_INPUT, "paths takes a whole number from 1, not '%.40s'",
                       paths);
    if (record.setup.warning[0])
        listener->warn(listener->context, line->text, record.setup.warning);
    listener->line(listener->context, line);
    return CT_OK;
}

static ct_list_line line_between(const char *start, const char *end) {
    while (start < end && isspace((unsigned char)*start))
        start++;
    while (end > start && isspace((unsigned char)end[-1]))
        end--;
    return (ct_list_line){.text = start, .length = (size_t)(end - start)};
}

static ct_status read_any_line(char *start, const char *end, const ct_list_listener *listener,
                               ct_error *error) {
    const size_t size = (size_t)(end - start);
    char *room = malloc(CT_TEXT_GROWTH * size + 1), *text = room;
    if (!room)
        return CT_OUT_OF_MEMORY(error);
    ct_status status = ct_line_to_text(start, size, CT_MAX_LINE, &text, error);
    if (status == CT_OK && *text && !is_comment(text)) {
        ct_list_line line = line_between(start, end);
        status = read_record(text, listener, &line, error);
    }
    free(room);
    return status;
}

ct_status ct_list_read(char *text, size_t size, const ct_list_listener *listener, const char **stop,
                       ct_error *error) {
    for (char *const last = text + size; text < last;) {
        char *newline = memchr(text, '\n', (size_t)(last - text));
        const char *end = newline ? newline : last;
        end -= end > text && end[-1] == '\r';
        *stop = text;
        ct_list_line line;
        if (read_usual_line(text, end, &line))
            listener->line(listener->context, &line);
        else
            CT_TRY(read_any_line(text, end, listener, error));
        text = newline ? newline + 1 : last;
    }
    return CT_OK;
}
