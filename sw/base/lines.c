#include "base/lines.h"

#include "base/error.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { DOS_END_OF_FILE = 0x1a };

struct ct_lines_state {
    FILE *file;
    const char *name;
    ct_text_reader reader;
    bool after_carriage_return;
    size_t used, filled; /* of the block */
    char block[BUFSIZ];
    size_t room;
    char *bytes; /* a line of up to `room` bytes, and after that its text */
};

static ct_status read_file(void *context, char *bytes, size_t room, size_t *size, ct_error *error) {
    const struct ct_lines_state *state = context;
    *size = fread(bytes, 1, room, state->file);
    return ferror(state->file) ? ct_fail_errno(error, "read", state->name) : CT_OK;
}

ct_status ct_lines_open(ct_lines *lines, const char *path, ct_error *error) {
    const bool piped = strcmp(path, "-") == 0;
    struct ct_lines_state *state = calloc(1, sizeof *state);
    *lines =
        (ct_lines){.name = piped ? "standard input" : path, .longest = CT_MAX_LINE, .state = state};
    if (!state)
        return CT_OUT_OF_MEMORY(error);
    state->name = lines->name;
    state->file = piped ? stdin : fopen(path, "rbe");
    const ct_status status = state->file ? ct_text_open(&state->reader, read_file, state, error)
                                         : ct_fail_errno(error, "open", path);
    if (status != CT_OK)
        ct_lines_close(lines);
    return status;
}

/* EOF also if `*status` becomes a failure. */
static inline int next_byte(struct ct_lines_state *state, ct_status *status, ct_error *error) {
    if (state->used == state->filled) {
        state->used = state->filled = 0;
        *status = ct_text_read(&state->reader, state->block, BUFSIZ, &state->filled, error);
        if (*status != CT_OK || !state->filled)
            return EOF;
    }
    return (unsigned char)state->block[state->used++];
}

/* Some programs end a line with a NUL. Text after one is no longer text. */
static ct_status blank_out_ends(char *bytes, size_t size, ct_error *error) {
    bool terminated = false;
    for (size_t i = 0; i < size; i++) {
        terminated |= !bytes[i];
        if (terminated && (unsigned char)bytes[i] > ' ')
            return CT_FAIL(error, CT_BAD_INPUT,
                           "this is not a text file, or is UTF-16 without a byte order mark");
        if (terminated || bytes[i] == DOS_END_OF_FILE)
            bytes[i] = ' ';
    }
    return CT_OK;
}

/* Joined files carry byte order marks inside. */
static void blank_out_marks(char *bytes, size_t size) {
    static const char mark[] = "\ufeff";
    for (char *at; (at = memmem(bytes, size, mark, strlen(mark)));) {
        memset(at, ' ', strlen(mark));
        size -= (size_t)(at - bytes);
        bytes = at;
    }
}

/* Text from web pages has them. */
static void replace_no_break_spaces(char *text) {
    static const char space[] = "\u00a0";
    char *out = strstr(text, space);
    for (const char *in = out; in; out++) {
        const bool found = !strncmp(in, space, strlen(space));
        *out = (char)(found ? ' ' : *in);
        in = found ? in + strlen(space) : *in ? in + 1 : NULL;
    }
}

ct_status ct_line_to_text(char *bytes, size_t size, size_t longest, char **text, ct_error *error) {
    CT_TRY(blank_out_ends(bytes, size, error));
    if (size > longest)
        return CT_FAIL(error, CT_BAD_INPUT, "the line is longer than %zu bytes", longest);
    blank_out_marks(bytes, size);
    char *start = *text;
    ct_text_to_utf8(bytes, size, start, CT_TEXT_GROWTH * size + 1);
    replace_no_break_spaces(start);
    for (size_t length = strlen(start); length && isspace((unsigned char)start[length - 1]);)
        start[--length] = '\0';
    *text += strspn(start, " \t\f\v");
    return CT_OK;
}

static ct_status make_room(struct ct_lines_state *state, size_t size, ct_error *error) {
    if (size < state->room)
        return CT_OK;
    const size_t room = 2 * size + BUFSIZ;
    char *larger = realloc(state->bytes, (1 + CT_TEXT_GROWTH) * room);
    if (!larger)
        return CT_OUT_OF_MEMORY(error);
    state->bytes = larger;
    state->room = room;
    return CT_OK;
}

ct_status ct_lines_next(ct_lines *lines, ct_error *error) {
    struct ct_lines_state *state = lines->state;
    ct_status status = CT_OK;
    lines->text = NULL;
    int byte = next_byte(state, &status, error);
    if (byte == '\n' && state->after_carriage_return)
        byte = next_byte(state, &status, error);
    if (byte == EOF)
        return status;
    lines->number++;

    size_t size = 0;
    for (; byte != EOF && byte != '\n' && byte != '\r' && size <= lines->longest;
         byte = next_byte(state, &status, error)) {
        CT_TRY(make_room(state, size, error));
        state->bytes[size++] = (char)byte;
    }
    CT_TRY(status);
    state->after_carriage_return = byte == '\r';
    CT_TRY(make_room(state, size, error));
    char *text = state->bytes + state->room;
    if (ct_line_to_text(state->bytes, size, lines->longest, &text, error) != CT_OK)
        return ct_lines_blame(lines, error);
    lines->text = text;
    return CT_OK;
}

ct_status ct_lines_blame(const ct_lines *lines, ct_error *error) {
    ct_error_prefix(error, "%s:%lu", lines->name, lines->number);
    return CT_BAD_INPUT;
}

void ct_lines_close(ct_lines *lines) {
    if (!lines->state)
        return;
    ct_text_close(&lines->state->reader);
    if (lines->state->file && lines->state->file != stdin)
        fclose(lines->state->file);
    free(lines->state->bytes);
    free(lines->state);
    lines->state = NULL;
    lines->text = NULL;
}
