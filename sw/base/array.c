#include "base/array.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { FIRST_BYTES = 256 };

bool ct_grow(void *array, size_t *capacity, size_t count, size_t item_size) {
    const size_t room = MAX(count, *capacity + *capacity / 2 + howmany(FIRST_BYTES, item_size));
    void *items;
    memcpy(&items, array, sizeof items);
    items = reallocarray(items, room, item_size);
    if (!items)
        return false;
    memcpy(array, &items, sizeof items);
    *capacity = room;
    return true;
}
