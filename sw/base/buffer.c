#include "base/buffer.h"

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
