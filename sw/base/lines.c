#include "base/lines.h"

#include "base/error.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { DOS_END_OF_FILE = 0x1a, NO_BREAK_SPACE = 0xa0, BYTE_ORDER_MARK = 0xfeff };

ct_status ct_lines_open(ct_lines *lines, const char *path, ct_error *error) {
    const bool piped = strcmp(path, "-") == 0;
    *lines = (ct_lines){.name = piped ? "standard input" : path};
    lines->file = piped ? stdin : fopen(path, "rbe");
    if (!lines->file)
        return ct_fail_errno(error, "open", path);
    lines->buffer = malloc(CT_MAX_LINE + 1);
    if (!lines->buffer) {
        ct_lines_close(lines);
        return CT_OUT_OF_MEMORY(error);
    }
    /* Neither byte occurs in UTF-8. The mark itself is skipped as a character. */
    const int first = ungetc(getc(lines->file), lines->file);
    if (first == 0xff || first == 0xfe)
        lines->encoding = first == 0xff ? CT_TEXT_UTF16LE : CT_TEXT_UTF16BE;
    return CT_OK;
}

/* Chess notation is ASCII, so other UTF-16 characters can only be in comments. */
static int next_character(ct_lines *lines) {
    const int first = getc_unlocked(lines->file);
    if (lines->encoding == CT_TEXT_UTF8 || first == EOF)
        return first;
    const int second = getc_unlocked(lines->file);
    if (second == EOF)
        return '?';
    const int unit = lines->encoding == CT_TEXT_UTF16LE ? second << 8 | first : first << 8 | second;
    if (unit == BYTE_ORDER_MARK || unit == NO_BREAK_SPACE)
        return ' ';
    return unit < 0x80 ? unit : '?';
}

/* Joined files carry byte order marks inside, and text from web pages has no-break spaces. */
static void blank_out(char *text, const char *sequence) {
    for (char *found = text; (found = strstr(found, sequence));)
        memset(found, ' ', strlen(sequence));
}

static char *trim(char *text, size_t length) {
    text[length] = '\0';
    blank_out(text, "\xef\xbb\xbf");
    blank_out(text, "\xc2\xa0");
    while (length && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    return text + strspn(text, " \t\f\v");
}

ct_status ct_lines_next(ct_lines *lines, ct_error *error) {
    lines->text = NULL;
    int character = next_character(lines);
    if (character == '\n' && lines->after_carriage_return)
        character = next_character(lines);
    if (character != EOF)
        lines->number++;

    size_t length = 0;
    bool terminated = false;
    for (; character != EOF && character != '\n' && character != '\r';
         character = next_character(lines)) {
        /* Some programs end a line with a NUL. Text after one is no longer text. */
        terminated |= character == 0;
        if (terminated && character > ' ') {
            ct_error_set(error, "this is not a text file");
            return ct_lines_blame(lines, error);
        }
        if (length == CT_MAX_LINE) {
            ct_error_set(error, "the line is longer than %d bytes", CT_MAX_LINE);
            return ct_lines_blame(lines, error);
        }
        lines->buffer[length++] =
            (char)(terminated || character == DOS_END_OF_FILE ? ' ' : character);
    }
    if (ferror(lines->file))
        return ct_fail_errno(error, "read", lines->name);
    lines->after_carriage_return = character == '\r';
    if (character != EOF || length)
        lines->text = trim(lines->buffer, length);
    return CT_OK;
}

ct_status ct_lines_blame(const ct_lines *lines, ct_error *error) {
    ct_error_prefix(error, "%s:%lu", lines->name, lines->number);
    return CT_BAD_INPUT;
}

void ct_lines_close(ct_lines *lines) {
    if (lines->file && lines->file != stdin)
        fclose(lines->file);
    free(lines->buffer);
    lines->file = NULL;
    lines->buffer = lines->text = NULL;
}
