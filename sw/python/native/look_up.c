#include "python/native/look_up.h"

#include "base/error.h"
#include "sets/cursor.h"
#include "sets/version_1.h"

/* A binary search of the shard. The cursor keeps its block, so the last steps read nothing. */
static ct_status find(ct_cursor *cursor, const ct_set *set, const ct_position *position,
                      uint64_t *paths, ct_error *error) {
    const ct_entry wanted = ct_entry_of(position, set->header.info.symmetry, 1);
    const ct_extent *shard = &set->header.extents[ct_shard_of(&wanted)];
    for (uint64_t low = shard->first_position, end = low + shard->positions; low < end;) {
        const uint64_t middle = low + (end - low) / 2;
        ct_cursor_start(cursor, set, middle, end);
        CT_TRY(ct_cursor_next(cursor, error));
        if (ct_entry_precedes(&cursor->entry, &wanted)) {
            low = middle + 1;
        } else if (ct_entry_precedes(&wanted, &cursor->entry)) {
            end = middle;
        } else {
            *paths = cursor->entry.paths;
            break;
        }
    }
    return CT_OK;
}

ct_status ct_set_find_by_reading(const ct_set *set, const ct_position *positions, size_t count,
                                 uint64_t *paths, ct_error *error) {
    CT_CLEANUP(ct_cursor_free) ct_cursor cursor = {0};
    for (size_t i = 0; i < count; i++) {
        paths[i] = 0;
        CT_TRY(set->header.info.version == 1
                   ? ct_version_1_find(set, &positions[i], &paths[i], error)
                   : find(&cursor, set, &positions[i], &paths[i], error));
    }
    return CT_OK;
}
