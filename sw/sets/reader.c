/* Reading a set in its file's order. */
#include "base/error.h"
#include "sets/file.h"

#include <stdlib.h>

struct ct_set_reader {
    ct_cursor cursor;
};

ct_status ct_set_reader_open(const ct_set *set, ct_set_reader **reader, ct_error *error) {
    *reader = calloc(1, sizeof **reader);
    if (!*reader)
        return CT_OUT_OF_MEMORY(error);
    ct_cursor_start(&(*reader)->cursor, set, 0);
    return CT_OK;
}

void ct_set_reader_close(ct_set_reader *reader) {
    if (reader)
        ct_cursor_free(&reader->cursor);
    free(reader);
}

ct_status ct_set_reader_seek(ct_set_reader *reader, uint64_t index, ct_error *error) {
    ct_cursor *cursor = &reader->cursor;
    const ct_extent *extents = cursor->set->header.extents;
    unsigned shard = 0;
    while (shard + 1 < CT_SHARDS && index >= extents[shard].positions)
        index -= extents[shard++].positions;
    if (shard != cursor->shard || index < cursor->passed)
        ct_cursor_start(cursor, cursor->set, shard);
    while (cursor->passed < index && cursor->passed < extents[shard].positions)
        CT_TRY(ct_cursor_next(cursor, error));
    return CT_OK;
}

ct_status ct_set_reader_next(ct_set_reader *reader, ct_position *position, uint64_t *paths,
                             ct_error *error) {
    ct_cursor *cursor = &reader->cursor;
    CT_TRY(ct_cursor_next(cursor, error));
    while (!cursor->paths && cursor->shard + 1 < CT_SHARDS) {
        ct_cursor_start(cursor, cursor->set, cursor->shard + 1);
        CT_TRY(ct_cursor_next(cursor, error));
    }
    *paths = cursor->paths;
    if (*paths)
        *position = cursor->position;
    return CT_OK;
}

ct_status ct_set_find_many(const ct_set *set, const ct_position *positions, size_t count,
                           uint64_t *paths, ct_error *error) {
    for (size_t i = 0; i < count; i++)
        CT_TRY(ct_set_find(set, &positions[i], &paths[i], error));
    return CT_OK;
}
