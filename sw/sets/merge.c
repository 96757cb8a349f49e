#include "sets/merge.h"

#include "base/error.h"
#include "sets/cursor.h"

#include <math.h>
#include <stdlib.h>

/* The cursors that have entries left, with the least entry first. */
typedef struct {
    ct_cursor **cursors;
    size_t count;
} cursor_heap;

static bool comes_before(const ct_cursor *a, const ct_cursor *b) {
    return ct_entry_precedes(&a->entry, &b->entry);
}

static void sift_down(cursor_heap *heap, size_t at) {
    ct_cursor **cursors = heap->cursors, *moving = cursors[at];
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && comes_before(cursors[child + 1], cursors[child]);
        if (!comes_before(cursors[child], moving))
            break;
        cursors[at] = cursors[child];
    }
    cursors[at] = moving;
}

/* Takes the least entry from every set that has it. Its paths are 0 if the operation drops it. */
static ct_status take_least(const ct_merge *merge, const ct_cursor *first_set, cursor_heap *heap,
                            ct_entry *entry, ct_error *error) {
    *entry = heap->cursors[0]->entry;
    uint64_t sum = 0, in_first = 0;
    size_t holders = 0;
    do {
        ct_cursor *least = heap->cursors[0];
        sum = ct_add_paths(sum, least->entry.paths);
        in_first = least == first_set ? least->entry.paths : in_first;
        holders++;
        CT_TRY(ct_cursor_next(least, error));
        if (!least->entry.paths)
            heap->cursors[0] = heap->cursors[--heap->count];
        sift_down(heap, 0);
    } while (heap->count && ct_same_position(&heap->cursors[0]->entry, entry));

    if (merge->operation == CT_SET_UNION)
        entry->paths = sum;
    else
        entry->paths =
            holders == (merge->operation == CT_SET_DIFF ? 1 : merge->count) ? in_first : 0;
    return CT_OK;
}

static ct_status merge_cursors(const ct_merge *merge, ct_cursor *cursors, cursor_heap *heap,
                               ct_segment *segment, ct_error *error) {
    for (size_t i = 0; i < merge->count; i++) {
        ct_cursor_start_shard(&cursors[i], merge->sets[i], segment->shard);
        CT_TRY(ct_cursor_next(&cursors[i], error));
        if (cursors[i].entry.paths)
            heap->cursors[heap->count++] = &cursors[i];
    }
    for (size_t i = heap->count / 2; i--;)
        sift_down(heap, i);
    while (heap->count) {
        ct_entry entry;
        CT_TRY(take_least(merge, cursors, heap, &entry, error));
        if (entry.paths)
            CT_TRY(ct_segment_add(segment, &entry, error));
    }
    return CT_OK;
}

ct_status ct_merge_shard(const ct_merge *merge, ct_segment *segment, ct_error *error) {
    ct_cursor *cursors = calloc(merge->count, sizeof *cursors);
    cursor_heap heap = {calloc(merge->count, sizeof(ct_cursor *)), 0};
    const ct_status status = cursors && heap.cursors
                                 ? merge_cursors(merge, cursors, &heap, segment, error)
                                 : CT_OUT_OF_MEMORY(error);
    for (size_t i = 0; cursors && i < merge->count; i++)
        ct_cursor_free(&cursors[i]);
    free(cursors);
    free(heap.cursors);
    return status;
}

typedef struct {
    const ct_merge *merge;
    ct_meter meter;
} merge_job;

static ct_status fill_segment(void *context, const ct_worker *worker, ct_segment *segment,
                              ct_error *error) {
    (void)worker;
    merge_job *job = context;
    CT_TRY(ct_merge_shard(job->merge, segment, error));
    double read = 0;
    for (size_t i = 0; i < job->merge->count; i++)
        read += (double)job->merge->sets[i]->header.extents[segment->shard].positions;
    ct_meter_add(&job->meter, read);
    return CT_OK;
}

/* The fewest positions that the result can have. */
static double least_positions(const ct_merge *merge) {
    double first = (double)merge->sets[0]->header.info.positions, largest = first, others = 0;
    for (size_t i = 1; i < merge->count; i++) {
        largest = fmax(largest, (double)merge->sets[i]->header.info.positions);
        others += (double)merge->sets[i]->header.info.positions;
    }
    if (merge->operation == CT_SET_UNION)
        return largest;
    return merge->operation == CT_SET_DIFF ? first - others : 0;
}

ct_status ct_merge_write(const ct_merge *merge, const ct_resources *resources, ct_stage stage,
                         ct_set_writer *writer, ct_error *error) {
    double positions = 0, memory = 0;
    for (size_t i = 0; i < merge->count; i++) {
        positions += (double)merge->sets[i]->header.info.positions;
        memory += ct_cursor_memory(merge->sets[i]);
    }
    if (writer->kind != CT_WRITER_COUNTS)
        CT_TRY(ct_require_disk(resources, least_positions(merge) * CT_FEW_BYTES_A_POSITION,
                               "the merged set", error));
    merge_job job = {merge, CT_METER(stage, positions)};
    return ct_writer_stream(writer, resources, memory, fill_segment, &job, error);
}
