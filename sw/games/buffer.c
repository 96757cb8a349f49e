#include "games/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_ROOM = 256 };

bool ct_buffer_reserve(ct_buffer *buffer, size_t more) {
    if (buffer->data && more <= buffer->room - buffer->size)
        return true;
    const size_t needed = buffer->size + more, usual = buffer->room + buffer->room / 2 + FIRST_ROOM;
    const size_t room = needed > usual ? needed : usual;
    void *data = buffer->failed ? NULL : realloc(buffer->data, room);
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->room = room;
    return true;
}

void ct_buffer_free(ct_buffer *buffer) {
    free(buffer->data);
    *buffer = (ct_buffer){0};
}

void ct_buffer_print(ct_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) {
        buffer->failed = true;
        return;
    }
    ct_buffer_add(buffer, text, (size_t)length);
    free(text);
}
