/* The search, ply by ply. Every ply but the last is a set in a work file. */
#include "base/error.h"
#include "chiptest/codes.h"
#include "sets/forecast.h"
#include "sets/merge.h"
#include "sets/ply.h"

#include <math.h>

typedef struct {
    const ct_set_search *search;
    ct_progress progress;
    ct_resources resources;
    ct_set_writer result;
    ct_set *frontier;
    ct_set *earlier; /* of a cumulative search: all the plies so far */
    ct_cell_shape shape;
    ct_growth growth;
    double reported;
} searcher;

/* A ply's work goes with the number of its parents. */
static void report(void *context, double share_of_ply) {
    searcher *self = context;
    const ct_growth *growth = &self->growth;
    const double parents = growth->sizes[growth->known];
    const double ratio = parents > 0 ? ct_forecast_high(growth) / parents : 0;
    double done = 0, all = 0;
    for (unsigned ply = 0; ply < growth->known; ply++)
        done += growth->sizes[ply];
    for (unsigned ply = growth->known; ply < self->search->depth; ply++)
        all = all * ratio + parents;
    self->reported = fmax(self->reported, (done + share_of_ply * parents) / (done + all));
    self->progress.report(self->progress.context, self->reported);
}

/* Refuses the job as soon as the growth so far shows that a coming ply cannot fit. */
static ct_status check_forecast(const searcher *self, ct_error *error) {
    const ct_set_info *known = &self->frontier->header.info;
    const double bytes_each = (double)known->code_bits / 8 / fmax((double)known->positions, 1);
    const unsigned left = self->search->depth - self->growth.known;
    /* The farthest ply first, since its need is the one to tell. */
    for (unsigned ahead = left < CT_FORECAST_HORIZON ? left : CT_FORECAST_HORIZON; ahead; ahead--) {
        const double positions = ct_forecast_low(&self->growth, ahead);
        const bool written = ahead < left || self->result.kind != CT_WRITER_COUNTS;
        if (positions < 1)
            continue;
        char job[96];
        snprintf(job, sizeof job, "ply %u, with %.2g positions or more,",
                 self->growth.known + ahead, positions);
        CT_TRY(ct_require_memory(&self->resources,
                                 ct_ply_memory(self->shape, positions, self->resources.threads),
                                 job, error));
        if (written)
            CT_TRY(ct_require_disk(&self->resources, positions * bytes_each, job, error));
    }
    return CT_OK;
}

static ct_status write_root(searcher *self, ct_set_writer *writer, ct_error *error) {
    ct_position root = self->search->root;
    if (self->search->symmetry)
        ct_canonical(&root);
    const uint64_t key = ct_edwards_key(&root);
    ct_entry entry;
    ct_entry_make(&entry, &root, key, 1);
    self->shape.code_words = ct_words_for_bits(entry.length);

    ct_table table = {0};
    ct_table_shortfall none;
    CT_TRY(ct_table_start(&table, self->shape, 1, CT_ALL_SHARDS, error));
    ct_table_add(&table, ct_shard_of(key), &entry, ct_entry_size(&entry), &none);
    const ct_status status = ct_table_write(&table, writer, 1, error);
    ct_table_free(&table);
    return status;
}

static ct_status write_next_ply(searcher *self, ct_set_writer *writer, ct_error *error) {
    if (!self->frontier)
        return write_root(self, writer, error);
    CT_TRY(check_forecast(self, error));
    char name[16];
    snprintf(name, sizeof name, "ply %u", self->growth.known + 1);
    ct_ply ply = {.parents = self->frontier,
                  .earlier = writer == &self->result ? self->earlier : NULL,
                  .backend = &self->search->backend,
                  .resources = &self->resources,
                  .name = name,
                  .expected = ct_forecast_high(&self->growth),
                  .shape = self->shape,
                  .progress = {self->progress.report ? report : NULL, self}};
    if (ply.earlier)
        ply.expected += (double)ply.earlier->header.info.positions;
    CT_TRY(ct_ply_build(&ply, writer, error));
    self->shape = ply.shape;
    return CT_OK;
}

static ct_status accumulate(searcher *self, ct_error *error) {
    const ct_merge merge = {.operation = CT_SET_UNION,
                            .sets = {self->frontier, self->earlier},
                            .count = self->earlier ? 2 : 1,
                            .resources = &self->resources};
    ct_set *all;
    CT_TRY(ct_merge_to_work_file(&merge, &all, error));
    ct_set_close(self->earlier);
    self->earlier = all;
    return CT_OK;
}

static ct_status advance(searcher *self, unsigned ply, ct_error *error) {
    ct_set_writer writer = {0};
    ct_set *next = NULL;
    CT_TRY(ct_writer_open_work_file(&writer, &self->resources, self->search->symmetry, error));
    ct_status status = write_next_ply(self, &writer, error);
    if (status == CT_OK)
        status = ct_writer_reopen(&writer, &next, error);
    ct_writer_close(&writer);
    CT_TRY(status);

    ct_set_close(self->frontier);
    self->frontier = next;
    self->growth.known = ply;
    self->growth.sizes[ply] = (double)next->header.info.positions;
    return self->search->cumulative ? accumulate(self, error) : CT_OK;
}

static ct_status run(searcher *self, ct_set_info *info, ct_error *error) {
    for (unsigned ply = 0; ply < self->search->depth; ply++)
        CT_TRY(advance(self, ply, error));
    CT_TRY(write_next_ply(self, &self->result, error));
    return ct_writer_commit(&self->result, info, error);
}

ct_status ct_set_build(const ct_set_search *search, const ct_set_options *options,
                       ct_set_info *info, ct_error *error) {
    if (search->depth > CT_SET_MAX_DEPTH)
        return CT_FAIL(error, CT_BAD_INPUT, "a set's depth is at most %d", CT_SET_MAX_DEPTH);
    searcher self = {.search = search, .progress = options->progress};
    CT_TRY(ct_position_validate(&search->root, error));
    CT_TRY(ct_resources_of(options, &self.resources, error));
    CT_TRY(ct_backend_check_threads(&search->backend, self.resources.threads, error));
    CT_TRY(ct_writer_open(&self.result, options->path, search->symmetry, error));
    const ct_status status = run(&self, info, error);
    ct_writer_close(&self.result);
    ct_set_close(self.frontier);
    ct_set_close(self.earlier);
    return status;
}
