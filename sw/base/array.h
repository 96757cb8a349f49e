/* Arrays that grow, for code that keeps its own typed pointer and count. For bytes, see buffer.h.
 */
#ifndef CT_BASE_ARRAY_H
#define CT_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

/* `array` is the address of the pointer. It gets room for `count` items, and grows by half at
 * least. False, with nothing changed, if the memory is refused. */
bool ct_grow(void *array, size_t *capacity, size_t count, size_t item_size);

/* The same, unless it has the room. */
static inline bool ct_make_room(void *array, size_t *capacity, size_t count, size_t item_size) {
    return count <= *capacity || ct_grow(array, capacity, count, item_size);
}

#endif
