/* Text for millions of lines, where printf() would take most of the time. */
#ifndef CT_DATASETS_TEXT_H
#define CT_DATASETS_TEXT_H

#include "base/buffer.h"

#include <stdio.h>

static inline void ct_write_count(ct_buffer *text, uint64_t count) {
    char digits[20], *first = digits + sizeof digits;
    do
        *--first = (char)('0' + count % 10);
    while (count /= 10);
    ct_buffer_add(text, first, (size_t)(digits + sizeof digits - first));
}

static inline void ct_write_integer(ct_buffer *text, int value) {
    if (value < 0)
        ct_buffer_byte(text, '-');
    ct_write_count(text, (uint64_t)(value < 0 ? -value : value));
}

/* Writes the text, if there is any, and empties it. */
static inline ct_status ct_flush_text(ct_buffer *text, FILE *out, const char *name,
                                      ct_error *error) {
    CT_TRY(ct_buffer_check(text, error));
    if (text->size && fwrite(text->data, 1, text->size, out) != text->size)
        return ct_fail_errno(error, "write", name);
    text->size = 0;
    return CT_OK;
}

#endif
