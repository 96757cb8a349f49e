/* A set from a stream of positions. A stream cannot be played again for another pass, so what
 * fills the memory is sorted into a work file, and those runs are merged at the end.
 *
 * The search's hash table would not do: a set's own dump comes in the order of its keys, and would
 * crowd one end of one shard. */
#include "base/error.h"
#include "chess/position.h"
#include "sets/entry_list.h"
#include "sets/merge.h"
#include "sets/ranks.h"

#include <math.h>
#include <stdlib.h>

/* Of the memory, the lists' slack, the sorting and the segments take the rest. */
#define LISTED_SHARE 0.4
#define MOST_LISTED 1e9

struct ct_set_builder {
    ct_entry_list lists[CT_SHARDS];
    double listed_bytes;
    ct_resources resources;
    ct_progress progress;
    ct_set_writer result;
    ct_set *runs[CT_MAX_MERGED];
    unsigned run_count;
};

static ct_status fill_segment(void *context, const ct_worker *worker, unsigned shard,
                              ct_segment *segment, ct_error *error) {
    (void)worker;
    ct_entry_list *list = &((ct_set_builder *)context)->lists[shard];
    const ct_status status = ct_entry_list_sort_and_encode(list, shard, segment, error);
    ct_entry_list_free(list);
    return status;
}

static ct_status write_lists(ct_set_builder *self, ct_set_writer *writer, ct_error *error) {
    self->listed_bytes = 0;
    return ct_writer_write(writer, CT_ALL_SHARDS, self->resources.threads, fill_segment, self,
                           error);
}

static ct_merge union_of_runs(const ct_set_builder *self, unsigned first) {
    ct_merge merge = {.operation = CT_SET_UNION, .resources = &self->resources};
    for (unsigned i = first; i < self->run_count; i++)
        merge.sets[merge.count++] = self->runs[i];
    return merge;
}

/* Leaves out the old runs that outweigh all the later ones, so no position is merged often. */
static ct_status merge_small_runs(ct_set_builder *self, ct_error *error) {
    unsigned first = self->run_count - 2;
    uint64_t later = self->runs[first + 1]->header.info.positions;
    for (; first > 0; first--) {
        later += self->runs[first]->header.info.positions;
        if (self->runs[first - 1]->header.info.positions > later)
            break;
    }
    const ct_merge merge = union_of_runs(self, first);
    ct_set *merged;
    CT_TRY(ct_merge_to_work_file(&merge, &merged, error));
    while (self->run_count > first)
        ct_set_close(self->runs[--self->run_count]);
    self->runs[self->run_count++] = merged;
    return CT_OK;
}

static ct_status write_run(ct_set_builder *self, ct_error *error) {
    CT_CLEANUP(ct_writer_close) ct_set_writer writer = {0};
    CT_TRY(ct_writer_open_work_file(&writer, &self->resources, self->result.header.info.symmetry,
                                    error));
    CT_TRY(write_lists(self, &writer, error));
    CT_TRY(ct_writer_reopen(&writer, &self->runs[self->run_count], error));
    return ++self->run_count == CT_MAX_MERGED ? merge_small_runs(self, error) : CT_OK;
}

ct_status ct_set_builder_open(bool symmetry, const ct_set_options *options,
                              ct_set_builder **builder, ct_error *error) {
    *builder = NULL;
    ct_resources resources;
    CT_TRY(ct_resources_of(options, &resources, error));
    ct_set_builder *self = calloc(1, sizeof *self);
    if (!self)
        return CT_OUT_OF_MEMORY(error);
    self->resources = resources;
    self->progress = options->progress;
    const ct_status status = ct_writer_open(&self->result, options, symmetry, error);
    if (status == CT_OK)
        *builder = self;
    else
        free(self);
    return status;
}

ct_status ct_set_builder_add(ct_set_builder *builder, const ct_position *position, uint64_t paths,
                             ct_error *error) {
    CT_TRY(ct_position_validate(position, error));
    if (!paths)
        return CT_FAIL(error, CT_BAD_INPUT, "a position in a set has at least one path");
    if (builder->listed_bytes > fmin(LISTED_SHARE * (double)builder->resources.memory, MOST_LISTED))
        CT_TRY(write_run(builder, error));
    ct_entry entry;
    const unsigned shard = ct_entry_of(&entry, *position, builder->result.header.info.symmetry,
                                       paths < CT_SET_MAX_PATHS ? paths : CT_SET_MAX_PATHS);
    builder->listed_bytes += (double)ct_entry_size(&entry);
    return ct_entry_list_add(&builder->lists[shard], &entry, error);
}

ct_status ct_set_builder_finish(ct_set_builder *builder, ct_set_info *info, ct_error *error) {
    if (builder->run_count) {
        CT_TRY(write_run(builder, error));
        ct_merge merge = union_of_runs(builder, 0);
        merge.progress = builder->progress;
        CT_TRY(ct_merge_write(&merge, &builder->result, error));
    } else {
        CT_TRY(write_lists(builder, &builder->result, error));
    }
    return ct_writer_commit(&builder->result, info, error);
}

ct_status ct_set_builder_expand(ct_set_builder *builder, const ct_set_search *search,
                                ct_set_info *info, ct_error *error) {
    if (search->symmetry != builder->result.header.info.symmetry)
        return CT_FAIL(error, CT_BAD_INPUT, "the search and its roots differ in their symmetry");
    ct_set_search checked = *search;
    ct_start_position(&checked.root);
    CT_TRY(ct_set_check_search(&checked, &builder->resources, error));
    if (!search->depth)
        return ct_set_builder_finish(builder, info, error);
    CT_TRY(write_run(builder, error));
    const ct_merge merge = union_of_runs(builder, 0);
    ct_set *roots;
    CT_TRY(ct_merge_to_work_file(&merge, &roots, error));
    return ct_set_build_from_roots(roots, search, &builder->resources, builder->progress,
                                   &builder->result, info, error);
}

void ct_set_builder_close(ct_set_builder *builder) {
    if (!builder)
        return;
    for (unsigned shard = 0; shard < CT_SHARDS; shard++)
        ct_entry_list_free(&builder->lists[shard]);
    ct_writer_close(&builder->result);
    for (unsigned i = 0; i < builder->run_count; i++)
        ct_set_close(builder->runs[i]);
    free(builder);
}
