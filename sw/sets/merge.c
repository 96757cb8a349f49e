#include "sets/merge.h"

#include "base/error.h"
#include "sets/entry_list.h"

#include <math.h>
#include <stdlib.h>

/* A segment's table comes first and depends on its count, so the entries are gathered before. */
typedef struct {
    ct_cursor cursors[CT_MAX_MERGED];
    ct_entry heads[CT_MAX_MERGED];
    ct_entry_list gathered;
} shard_merge;

/* Takes the least entry from every set that has it. Its paths are 0 if the operation drops it. */
static ct_status take_least(const ct_merge *merge, shard_merge *state, unsigned least,
                            ct_entry *entry, ct_error *error) {
    *entry = state->heads[least];
    uint64_t sum = 0;
    unsigned holders = 0;
    for (unsigned i = least; i < merge->count; i++)
        if (state->cursors[i].paths && !ct_entry_compare(&state->heads[i], entry)) {
            sum = ct_add_paths(sum, state->heads[i].paths);
            holders++;
            CT_TRY(ct_cursor_next_entry(&state->cursors[i], &state->heads[i], error));
        }
    if (merge->operation == CT_SET_UNION)
        entry->paths = sum;
    else if (least != 0 || holders != (merge->operation == CT_SET_DIFF ? 1 : merge->count))
        entry->paths = 0;
    return CT_OK;
}

/* The first set whose next entry is the least, or `count` at the end of them all. */
static unsigned find_least(const shard_merge *state, unsigned count) {
    unsigned least = count;
    for (unsigned i = 0; i < count; i++)
        if (state->cursors[i].paths &&
            (least == count || ct_entry_compare(&state->heads[i], &state->heads[least]) < 0))
            least = i;
    return least;
}

static ct_status gather(const ct_merge *merge, shard_merge *state, unsigned shard,
                        ct_error *error) {
    state->gathered.used = state->gathered.count = 0;
    for (unsigned i = 0; i < merge->count; i++) {
        ct_cursor_start(&state->cursors[i], merge->sets[i], shard);
        CT_TRY(ct_cursor_next_entry(&state->cursors[i], &state->heads[i], error));
    }
    for (unsigned least; (least = find_least(state, merge->count)) < merge->count;) {
        ct_entry entry;
        CT_TRY(take_least(merge, state, least, &entry, error));
        if (entry.paths)
            CT_TRY(ct_entry_list_add(&state->gathered, &entry, error));
    }
    return CT_OK;
}

typedef struct {
    const ct_merge *merge;
    shard_merge *states; /* one for each thread */
} merge_job;

static ct_status fill_segment(void *context, const ct_worker *worker, unsigned shard,
                              ct_segment *segment, ct_error *error) {
    const merge_job *job = context;
    shard_merge *state = &job->states[worker->index];
    CT_TRY(gather(job->merge, state, shard, error));
    const ct_progress *progress = &job->merge->progress;
    if (worker->index == 0 && progress->report)
        progress->report(progress->context, (shard + 1.0) / CT_SHARDS);
    return ct_entry_list_encode(&state->gathered, shard, segment, error);
}

/* What one thread takes: its cursors, and the largest shard both gathered and encoded. */
static double thread_memory(const ct_merge *merge) {
    const unsigned sources = merge->operation == CT_SET_UNION ? merge->count : 1;
    double largest = 0;
    for (unsigned shard = 0; shard < CT_SHARDS; shard++) {
        double bytes = 0;
        for (unsigned i = 0; i < sources; i++) {
            const ct_extent *extent = &merge->sets[i]->header.extents[shard];
            bytes += 2 * (double)extent->size + 24.0 * extent->positions;
        }
        largest = fmax(largest, bytes);
    }
    return largest + sizeof(shard_merge) + (merge->count + 1.0) * CT_CURSOR_WINDOW;
}

/* The least that the result can take. */
static double least_bytes(const ct_merge *merge) {
    double first = (double)merge->sets[0]->header.info.bytes, largest = first, others = 0;
    for (unsigned i = 1; i < merge->count; i++) {
        largest = fmax(largest, (double)merge->sets[i]->header.info.bytes);
        others += (double)merge->sets[i]->header.info.bytes;
    }
    if (merge->operation == CT_SET_UNION)
        return largest;
    return merge->operation == CT_SET_DIFF ? first - others : 0;
}

ct_status ct_merge_write(const ct_merge *merge, ct_set_writer *writer, ct_error *error) {
    const ct_resources *resources = merge->resources;
    const double memory = thread_memory(merge);
    CT_TRY(ct_require_memory(resources, memory, "merging the sets", error));
    if (writer->kind != CT_WRITER_COUNTS)
        CT_TRY(ct_require_disk(resources, least_bytes(merge), "the merged set", error));

    const unsigned threads = (unsigned)fmin(resources->threads, (double)resources->memory / memory);
    merge_job job = {merge, calloc(threads, sizeof *job.states)};
    if (!job.states)
        return CT_OUT_OF_MEMORY(error);
    const ct_status status =
        ct_writer_write(writer, CT_ALL_SHARDS, threads, fill_segment, &job, error);
    for (shard_merge *state = job.states; state < job.states + threads; state++) {
        for (unsigned i = 0; i < merge->count; i++)
            ct_cursor_free(&state->cursors[i]);
        ct_entry_list_free(&state->gathered);
    }
    free(job.states);
    return status;
}

ct_status ct_merge_to_work_file(const ct_merge *merge, ct_set **result, ct_error *error) {
    CT_CLEANUP(ct_writer_close) ct_set_writer writer = {0};
    CT_TRY(ct_writer_open_work_file(&writer, merge->resources, merge->sets[0]->header.info.symmetry,
                                    error));
    CT_TRY(ct_merge_write(merge, &writer, error));
    return ct_writer_reopen(&writer, result, error);
}

ct_status ct_set_combine_many(ct_set_operation operation, const ct_set *const *sets, size_t count,
                              const ct_set_options *options, ct_set_info *info, ct_error *error) {
    if ((unsigned)operation > CT_SET_DIFF)
        return CT_FAIL(error, CT_BAD_INPUT, "unknown operation on sets");
    if (!count)
        return CT_FAIL(error, CT_BAD_INPUT, "there is no set to combine");
    const bool symmetry = sets[0]->header.info.symmetry;
    for (size_t i = 1; i < count; i++)
        if (symmetry != sets[i]->header.info.symmetry)
            return CT_FAIL(error, CT_BAD_INPUT, "%s was built with symmetry, and %s without",
                           sets[symmetry ? 0 : i]->name, sets[symmetry ? i : 0]->name);
    ct_resources resources;
    CT_CLEANUP(ct_writer_close) ct_set_writer writer = {0};
    CT_CLEANUP(ct_set_release) ct_set *so_far = NULL;
    CT_TRY(ct_resources_of(options, &resources, error));
    CT_TRY(ct_writer_open(&writer, options, symmetry, error));
    ct_merge merge = {operation, {0}, 0, &resources, options->progress};
    for (size_t i = 0; i < count; i++) {
        if (merge.count == CT_MAX_MERGED) {
            ct_set *merged;
            CT_TRY(ct_merge_to_work_file(&merge, &merged, error));
            ct_set_close(so_far);
            merge.sets[0] = so_far = merged;
            merge.count = 1;
        }
        merge.sets[merge.count++] = sets[i];
    }
    CT_TRY(ct_merge_write(&merge, &writer, error));
    return ct_writer_commit(&writer, info, error);
}

ct_status ct_set_combine(ct_set_operation operation, const ct_set *a, const ct_set *b,
                         const ct_set_options *options, ct_set_info *info, ct_error *error) {
    return ct_set_combine_many(operation, (const ct_set *[]){a, b}, 2, options, info, error);
}
