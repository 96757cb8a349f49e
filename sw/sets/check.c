/* A set's bytes follow from its content. So the full check writes them again, and compares. */
#include "base/error.h"
#include "sets/cursor.h"
#include "sets/segment.h"
#include "sets/version_1.h"

typedef struct {
    const ct_set *set;
    uint64_t end; /* of what has been compared */
    ct_progress progress;
} checker;

static ct_status compare(void *context, uint64_t offset, const uint8_t *bytes, size_t size,
                         ct_error *error) {
    checker *self = context;
    CT_TRY(ct_set_expect(self->set, self->end, NULL, offset - self->end, error));
    self->end = offset + size;
    return ct_set_expect(self->set, offset, bytes, size, error);
}

static ct_status compare_blocks(void *context, ct_segment *segment, ct_error *error) {
    checker *self = context;
    const ct_set_header *header = &self->set->header;
    const ct_extent *extent = &header->extents[segment->shard];
    if (segment->totals.bytes > extent->size)
        return ct_set_damaged(self->set, segment->shard, "its size is wrong", error);
    if (self->progress.report)
        self->progress.report(self->progress.context,
                              (double)(extent->first_position + segment->totals.positions) /
                                  (double)header->info.positions);
    return ct_segment_put_blocks(segment, extent->offset, compare, self, error);
}

static ct_status check_shard(checker *self, unsigned shard, ct_set_header *header,
                             ct_error *error) {
    const ct_set *set = self->set;
    CT_CLEANUP(ct_cursor_free) ct_cursor cursor = {0};
    CT_CLEANUP(ct_segment_free)
    ct_segment segment = {.shard = shard, .listen = compare_blocks, .context = self};
    for (ct_cursor_start_shard(&cursor, set, shard);;) {
        CT_TRY(ct_cursor_next(&cursor, error));
        if (!cursor.entry.paths)
            break;
        ct_position position;
        CT_TRY(ct_cursor_position(&cursor, &position, error));
        const ct_entry again = ct_entry_of(&position, header->info.symmetry, 1);
        if (!ct_same_position(&again, &cursor.entry))
            return ct_set_damaged(set, shard, "a position is not in its usual form", error);
        CT_TRY(ct_segment_add(&segment, &cursor.entry, error));
    }
    CT_TRY(ct_segment_finish(&segment, error));
    if (segment.totals.bytes != set->header.extents[shard].size)
        return ct_set_damaged(set, shard, "its size is wrong", error);
    ct_header_add(header, shard, &segment.totals);
    return ct_segment_put_rest(&segment, &header->extents[shard], compare, self, error);
}

ct_status ct_set_check(const ct_set *set, ct_progress progress, ct_error *error) {
    if (set->header.info.version == 1)
        return ct_version_1_check(set, progress, error);
    checker self = {set, CT_SET_PAGE, progress};
    ct_set_header header;
    ct_header_start(&header, set->header.info.symmetry);
    for (unsigned shard = 0; shard < CT_SHARDS; shard++)
        CT_TRY(check_shard(&self, shard, &header, error));
    uint8_t page[CT_SET_PAGE];
    ct_header_write(&header, page);
    return ct_set_expect(set, 0, page, sizeof page, error);
}
