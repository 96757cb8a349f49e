#include "sources/pgn/words.h"

#include "base/text.h"

#include <unicode/utf8.h>

enum { LONGEST_TEXT = 2048 };

/* Nearly all text is printable ASCII with no blank at either end, and needs only to be copied. */
static inline bool copy_if_plain(const char *text, size_t size, char *out, size_t room) {
    if (!size || size >= room || text[0] == ' ' || text[size - 1] == ' ')
        return false;
    for (size_t i = 0; i < size; i++)
        if ((uint8_t)((out[i] = text[i]) - ' ') >= 0x7f - ' ')
            return false;
    out[size] = '\0';
    return true;
}

/* A NUL among the bytes would end the text, so it becomes a space. */
static bool to_utf8(const char *text, size_t size, char utf8[LONGEST_TEXT]) {
    char bytes[LONGEST_TEXT];
    size_t kept = size < sizeof bytes ? size : sizeof bytes;
    for (size_t i = 0; i < kept; i++)
        bytes[i] = (char)(text[i] ? text[i] : ' ');
    if (kept < size)
        U8_TRUNCATE_IF_INCOMPLETE(bytes, 0, kept);
    return ct_text_to_utf8(bytes, kept, utf8, LONGEST_TEXT) && kept == size;
}

bool ct_printable_text(const char *text, size_t size, char *out, size_t room) {
    if (copy_if_plain(text, size, out, room))
        return true;
    char utf8[LONGEST_TEXT];
    bool whole = to_utf8(text, size, utf8);
    size_t used = 0;
    for (size_t at = 0; utf8[at];) {
        UChar32 code;
        U8_NEXT_UNSAFE(utf8, at, code);
        code = code <= ' ' || (code >= 0x7f && code <= 0xa0) ? ' ' : code;
        if (used + U8_LENGTH(code) >= room) {
            whole = false;
            break;
        }
        if (code != ' ' || used)
            U8_APPEND_UNSAFE(out, used, code);
    }
    while (used && out[used - 1] == ' ')
        used--;
    out[used] = '\0';
    return whole;
}

/* NULL for a character that has no place in a move. */
static const char *in_ascii(UChar32 code) {
    static const char *const figurines[] = {"K", "Q", "R", "B", "N", ""};
    if (code >= u'♔' && code <= u'♟')
        return figurines[(code - u'♔') % 6];
    if ((code >= u'‐' && code <= u'―') || code == u'−')
        return "-";
    if (code == u'½')
        return "1/2";
    if (code == u'×')
        return "x";
    const bool sign = code == u'±' || (code >= 0x2000 && code < 0x2c00) || code == 0xfeff;
    return sign ? "" : NULL;
}

void ct_plain_word(const char *text, size_t size, char *out, size_t room) {
    if (copy_if_plain(text, size, out, room))
        return;
    char utf8[LONGEST_TEXT];
    to_utf8(text, size, utf8);
    size_t used = 0;
    for (size_t at = 0; utf8[at] && used + 4 < room;) {
        UChar32 code;
        U8_NEXT_UNSAFE(utf8, at, code);
        const char *ascii = in_ascii(code);
        if (ascii)
            used = (size_t)(stpcpy(out + used, ascii) - out);
        else
            out[used++] = (char)(code > ' ' && code < 0x7f ? code : '~');
    }
    out[used] = '\0';
}

int ct_result_of(const char *word) {
    static const struct {
        char text[8];
        ct_result result;
    } results[] = {{"1-0", CT_WHITE_WINS}, {"0-1", CT_BLACK_WINS}, {"1/2-1/2", CT_DRAWN},
                   {"*", CT_UNFINISHED},   {"1:0", CT_WHITE_WINS}, {"0:1", CT_BLACK_WINS},
                   {"1/2", CT_DRAWN},      {"1/2:1/2", CT_DRAWN},  {"0.5-0.5", CT_DRAWN}};
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        if (*word == *results[i].text && !strcmp(word, results[i].text))
            return (int)results[i].result;
    return -1;
}
