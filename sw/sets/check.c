/* A set's bytes follow from its content. So the full check writes them again, and compares. */
#include "base/error.h"
#include "chiptest/codes.h"
#include "sets/file.h"

typedef struct {
    const ct_set *set;
    ct_cursor cursor;
    ct_segment segment;
    ct_set_header header;
} checker;

static bool stands_for_its_class(const ct_position *position) {
    ct_position canonical = *position;
    ct_canonical(&canonical);
    return ct_position_equal(&canonical, position);
}

static ct_status rebuild_segment(checker *check, unsigned shard, ct_error *error) {
    const ct_set *set = check->set;
    ct_cursor_start(&check->cursor, set, shard);
    CT_TRY(ct_segment_start(&check->segment, shard, set->header.extents[shard].positions, error));
    for (ct_entry entry = {0};;) {
        CT_TRY(ct_cursor_next_entry(&check->cursor, &entry, error));
        if (!check->cursor.paths)
            break;
        if (set->header.info.symmetry && !stands_for_its_class(&check->cursor.position))
            return ct_set_damaged(set, shard, "a position does not stand for its class", error);
        CT_TRY(ct_segment_add(&check->segment, &entry, error));
    }
    ct_segment_finish(&check->segment);
    return CT_OK;
}

static ct_status compare(const ct_set *set, uint64_t offset, const uint8_t *expected, uint64_t size,
                         ct_error *error) {
    uint8_t held[8 * CT_SET_PAGE];
    for (uint64_t done = 0; done < size; done += sizeof held) {
        const size_t part = size - done < sizeof held ? (size_t)(size - done) : sizeof held;
        CT_TRY(ct_set_read(set, offset + done, held, part, error));
        if (memcmp(held, expected + done, part) != 0)
            return CT_FAIL(error, CT_BAD_INPUT,
                           "%s: the set is damaged: its bytes do not follow from its positions",
                           set->name);
    }
    return CT_OK;
}

static ct_status check_shard(checker *check, unsigned shard, ct_error *error) {
    static const uint8_t padding[CT_SET_PAGE];
    const ct_extent *extent = &check->set->header.extents[shard];
    const uint64_t previous_end = check->header.info.bytes;
    CT_TRY(rebuild_segment(check, shard, error));
    if (check->segment.totals.bytes != extent->size)
        return ct_set_damaged(check->set, shard, "its size is wrong", error);
    ct_header_add(&check->header, shard, &check->segment.totals);
    CT_TRY(compare(check->set, previous_end, padding, extent->offset - previous_end, error));
    return compare(check->set, extent->offset, check->segment.stream.bytes, extent->size, error);
}

ct_status ct_set_check(const ct_set *set, ct_progress progress, ct_error *error) {
    checker check = {.set = set};
    ct_header_start(&check.header, set->header.info.symmetry);
    ct_status status = CT_OK;
    for (unsigned shard = 0; shard < CT_SHARDS && status == CT_OK; shard++) {
        status = check_shard(&check, shard, error);
        if (progress.report)
            progress.report(progress.context, (shard + 1.0) / CT_SHARDS);
    }
    ct_cursor_free(&check.cursor);
    ct_segment_free(&check.segment);
    CT_TRY(status);
    uint8_t page[CT_SET_PAGE];
    ct_header_write(&check.header, page);
    return compare(set, 0, page, sizeof page, error);
}
