#include "base/buffer.h"

#include "base/array.h"

#include <stdlib.h>

bool ct_buffer_reserve(ct_buffer *buffer, size_t more) {
    if (buffer->data && more <= buffer->room - buffer->size)
        return true;
    if (!buffer->failed)
        buffer->failed = !ct_grow(&buffer->data, &buffer->room, buffer->size + more, 1);
    return !buffer->failed;
}

void ct_buffer_free(ct_buffer *buffer) {
    free(buffer->data);
    *buffer = (ct_buffer){0};
}
