/* A set from a stream of positions: they are spooled as they come, and sorted at the end. */
#include "base/error.h"
#include "sets/build/search.h"
#include "sets/build/sort.h"

#include <stdlib.h>

struct ct_set_builder {
    ct_resources resources;
    ct_progress progress;
    ct_set_writer result;
    ct_spool *spool;
    ct_batcher *batcher; /* until the sorting, which takes its memory */
};

static ct_status start(ct_set_builder *self, bool symmetry, const ct_set_options *options,
                       ct_error *error) {
    self->progress = options->progress;
    CT_TRY(ct_resources_of(options, &self->resources, error));
    CT_TRY(ct_writer_open(&self->result, options, symmetry, error));
    CT_TRY(ct_require_memory(&self->resources, ct_spool_memory(&self->resources) + ct_sort_memory(),
                             "sorting the positions", error));
    CT_TRY(ct_spool_open(&self->resources, &self->spool, error));
    return ct_batcher_open(ct_spool_add, self->spool, &self->batcher, error);
}

ct_status ct_set_builder_open(bool symmetry, const ct_set_options *options,
                              ct_set_builder **builder, ct_error *error) {
    *builder = NULL;
    ct_set_builder *self = calloc(1, sizeof *self);
    if (!self)
        return CT_OUT_OF_MEMORY(error);
    const ct_status status = start(self, symmetry, options, error);
    if (status == CT_OK)
        *builder = self;
    else
        ct_set_builder_close(self);
    return status;
}

static ct_status require_unfinished(const ct_set_builder *self, ct_error *error) {
    return self->batcher ? CT_OK : CT_FAIL(error, CT_BAD_INPUT, "the builder is finished");
}

ct_status ct_set_builder_add(ct_set_builder *builder, const ct_position *position, uint64_t paths,
                             ct_error *error) {
    CT_TRY(require_unfinished(builder, error));
    CT_TRY(ct_position_validate(position, error));
    if (!paths)
        return CT_FAIL(error, CT_BAD_INPUT, "a position in a set has at least one path");
    const ct_entry entry = ct_entry_of(position, builder->result.header.info.symmetry,
                                       paths < CT_SET_MAX_PATHS ? paths : CT_SET_MAX_PATHS);
    ct_batcher_add(builder->batcher, &entry, CT_ITSELF);
    return ct_spool_status(builder->spool, error);
}

static ct_status sort_into(ct_set_builder *self, ct_set_writer *writer, ct_progress progress,
                           ct_error *error) {
    CT_TRY(require_unfinished(self, error));
    ct_batcher_flush(self->batcher);
    ct_batcher_close(&self->batcher);
    const ct_sorting sorting = {self->spool, NULL, &self->resources, ct_whole_job(progress)};
    const ct_status status = ct_sort_write(&sorting, writer, error);
    ct_spool_close(&self->spool);
    return status;
}

ct_status ct_set_builder_finish(ct_set_builder *builder, ct_set_info *info, ct_error *error) {
    CT_TRY(sort_into(builder, &builder->result, builder->progress, error));
    return ct_writer_commit(&builder->result, info, error);
}

ct_status ct_set_builder_expand(ct_set_builder *builder, const ct_set_search *search,
                                ct_set_info *info, ct_error *error) {
    if (search->symmetry != builder->result.header.info.symmetry)
        return CT_FAIL(error, CT_BAD_INPUT, "the search and its roots differ in their symmetry");
    CT_TRY(ct_set_check_search(search, &builder->resources, error));
    if (!search->depth)
        return ct_set_builder_finish(builder, info, error);
    CT_CLEANUP(ct_writer_close) ct_set_writer writer = {0};
    ct_set *roots;
    CT_TRY(ct_writer_open_work_file(&writer, &builder->resources, search->symmetry, error));
    CT_TRY(sort_into(builder, &writer, (ct_progress){0}, error));
    CT_TRY(ct_writer_reopen(&writer, &roots, error));
    return ct_set_build_from_roots(roots, search, &builder->resources, builder->progress,
                                   &builder->result, info, error);
}

void ct_set_builder_close(ct_set_builder *builder) {
    if (!builder)
        return;
    ct_batcher_close(&builder->batcher);
    ct_spool_close(&builder->spool);
    ct_writer_close(&builder->result);
    free(builder);
}
