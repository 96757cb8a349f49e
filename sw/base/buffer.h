/* Growing bytes. Start zeroed. When memory runs out the buffer stops growing and sets `failed`, so
 * that a writer checks once, at its end. */
#ifndef CT_BASE_BUFFER_H
#define CT_BASE_BUFFER_H

#include "base/error.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    void *data;
    size_t size, room;
    bool failed;
} ct_buffer;

#define CT_ITEMS(buffer, type) ((buffer).size / sizeof(type))

/* Makes room for `more` bytes beyond `size`. */
bool ct_buffer_reserve(ct_buffer *buffer, size_t more);
void ct_buffer_free(ct_buffer *buffer);

/* The new bytes, not cleared, or NULL. */
static inline void *ct_buffer_extend(ct_buffer *buffer, size_t size) {
    if ((!buffer->data || size > buffer->room - buffer->size) && !ct_buffer_reserve(buffer, size))
        return NULL;
    buffer->size += size;
    return (char *)buffer->data + buffer->size - size;
}

static inline void ct_buffer_add(ct_buffer *buffer, const void *bytes, size_t size) {
    void *place = size ? ct_buffer_extend(buffer, size) : NULL;
    if (place)
        memcpy(place, bytes, size);
}

static inline void ct_buffer_byte(ct_buffer *buffer, int value) {
    const uint8_t byte = (uint8_t)value;
    ct_buffer_add(buffer, &byte, 1);
}

/* Without its NUL. */
static inline void ct_buffer_text(ct_buffer *buffer, const char *text) {
    ct_buffer_add(buffer, text, strlen(text));
}

static inline ct_status ct_buffer_check(const ct_buffer *buffer, ct_error *error) {
    return buffer->failed ? CT_OUT_OF_MEMORY(error) : CT_OK;
}

#endif
