/* A set from a stream of positions. A stream cannot be played again for another pass, so a table
 * that falls short is written to a work file, and those runs are merged at the end. */
#include "base/error.h"
#include "chiptest/codes.h"
#include "sets/merge.h"
#include "sets/table.h"

#include <stdlib.h>

/* Positions in each shard. */
enum { FIRST_TABLE = 1024, SMALLEST_TABLE = 32, TABLE_GROWTH = 4 };

struct ct_set_builder {
    ct_table table;
    double table_size;
    ct_resources resources;
    ct_progress progress;
    ct_set_writer result;
    ct_set *runs[CT_MAX_MERGED];
    unsigned run_count;
};

static ct_status start_table(ct_set_builder *self, ct_cell_shape shape, ct_error *error) {
    const unsigned threads = self->resources.threads;
    while (self->table_size > SMALLEST_TABLE &&
           ct_table_memory(shape, self->table_size, CT_SHARDS, threads) >
               (double)self->resources.memory)
        self->table_size *= 0.9;
    CT_TRY(ct_require_memory(&self->resources,
                             ct_table_memory(shape, self->table_size, CT_SHARDS, threads),
                             "building the set", error));
    return ct_table_start(&self->table, shape, self->table_size, CT_ALL_SHARDS, error);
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
    if (!ct_table_count(&self->table))
        return CT_OK;
    ct_set_writer writer = {0};
    CT_TRY(ct_writer_open_work_file(&writer, &self->resources, self->result.header.info.symmetry,
                                    error));
    ct_status status = ct_table_write(&self->table, &writer, self->resources.threads, error);
    if (status == CT_OK)
        status = ct_writer_reopen(&writer, &self->runs[self->run_count], error);
    ct_writer_close(&writer);
    CT_TRY(status);
    ct_table_free(&self->table);
    return ++self->run_count == CT_MAX_MERGED ? merge_small_runs(self, error) : CT_OK;
}

static ct_status set_up(ct_set_builder *self, bool symmetry, const ct_set_options *options,
                        ct_error *error) {
    self->table_size = FIRST_TABLE;
    self->progress = options->progress;
    CT_TRY(ct_resources_of(options, &self->resources, error));
    CT_TRY(ct_writer_open(&self->result, options->path, symmetry, error));
    return start_table(self, (ct_cell_shape){.code_words = 3}, error);
}

ct_status ct_set_builder_open(bool symmetry, const ct_set_options *options,
                              ct_set_builder **builder, ct_error *error) {
    *builder = aligned_alloc(_Alignof(ct_set_builder), sizeof **builder);
    if (!*builder)
        return CT_OUT_OF_MEMORY(error);
    memset(*builder, 0, sizeof **builder);
    const ct_status status = set_up(*builder, symmetry, options, error);
    if (status != CT_OK) {
        ct_set_builder_close(*builder);
        *builder = NULL;
    }
    return status;
}

ct_status ct_set_builder_add(ct_set_builder *builder, const ct_position *position, uint64_t paths,
                             ct_error *error) {
    CT_TRY(ct_position_validate(position, error));
    if (!paths)
        return CT_FAIL(error, CT_BAD_INPUT, "a position in a set has at least one path");
    ct_position kept = *position;
    if (builder->result.header.info.symmetry)
        ct_canonical(&kept);
    const uint64_t key = ct_edwards_key(&kept);
    ct_entry entry;
    ct_entry_make(&entry, &kept, key, paths < CT_SET_MAX_PATHS ? paths : CT_SET_MAX_PATHS);

    ct_table_shortfall shortfall;
    while (!ct_table_add(&builder->table, ct_shard_of(key), &entry, ct_entry_size(&entry),
                         &shortfall)) {
        CT_TRY(write_run(builder, error));
        if (shortfall.full)
            builder->table_size *= TABLE_GROWTH;
        CT_TRY(start_table(builder, shortfall.shape, error));
    }
    return CT_OK;
}

ct_status ct_set_builder_finish(ct_set_builder *builder, ct_set_info *info, ct_error *error) {
    if (builder->run_count) {
        CT_TRY(write_run(builder, error));
        ct_merge merge = union_of_runs(builder, 0);
        merge.progress = builder->progress;
        CT_TRY(ct_merge_write(&merge, &builder->result, error));
    } else {
        CT_TRY(
            ct_table_write(&builder->table, &builder->result, builder->resources.threads, error));
    }
    return ct_writer_commit(&builder->result, info, error);
}

void ct_set_builder_close(ct_set_builder *builder) {
    if (!builder)
        return;
    ct_table_free(&builder->table);
    ct_writer_close(&builder->result);
    for (unsigned i = 0; i < builder->run_count; i++)
        ct_set_close(builder->runs[i]);
    free(builder);
}
