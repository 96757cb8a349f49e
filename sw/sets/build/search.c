/* The search, ply by ply. Every ply but the last is a set in a work file. */
#include "sets/build/search.h"

#include "backend/figures.h"
#include "base/error.h"
#include "registry/registry.h"
#include "sets/build/forecast.h"
#include "sets/build/ply.h"
#include "sets/merge.h"

#include <math.h>

/* A parent and its captures seldom take less of a spool. */
enum { FEW_SPOOLED_BYTES = 12 };

typedef struct {
    const ct_set_ranks *ranks;
    const ct_set_search *search;
    bool counts_only;
    ct_progress progress;
    const ct_resources *resources;
    ct_set_writer *result;
    ct_set *frontier;
    ct_set *earlier;  /* of a cumulative search: all the plies so far */
    ct_growth growth; /* of all the ranks together */
    double reported;
    ct_chip_work work;
} searcher;

/* A ply's work goes with the number of its parents. */
static void report(void *context, double share_of_ply) {
    searcher *self = context;
    const ct_growth *growth = &self->growth;
    const double parents = growth->sizes[growth->known];
    const double ratio = parents > 0 ? ct_forecast_high(growth, 1) / parents : 0;
    double done = 0, all = 0;
    for (unsigned ply = 0; ply < growth->known; ply++)
        done += growth->sizes[ply];
    for (unsigned ply = growth->known; ply < self->search->depth; ply++)
        all = all * ratio + parents;
    self->reported = fmax(self->reported, (done + share_of_ply * parents) / (done + all));
    self->progress.report(self->progress.context, self->reported);
}

typedef double forecaster(const ct_growth *growth, unsigned ahead);

static ct_status require_disk(const searcher *self, forecaster *forecast, unsigned ahead,
                              ct_error *error) {
    const unsigned ply = self->growth.known + ahead;
    const double positions = forecast(&self->growth, ahead);
    const double written = positions * CT_FEW_BYTES_A_POSITION;
    const bool is_last = ply == self->search->depth;
    /* Only the next ply has its parents on the disk already. */
    double bytes = forecast(&self->growth, ahead - 1) *
                   (FEW_SPOOLED_BYTES + (ahead > 1 ? CT_FEW_BYTES_A_POSITION : 0));
    bytes = (is_last && self->counts_only ? bytes : bytes + written) / self->ranks->count;
    if (is_last && !self->counts_only && self->ranks->count > 1 && self->ranks->own == 0)
        bytes += written; /* the result, beside this rank's part of it */
    char job[64];
    snprintf(job, sizeof job, "ply %u, with up to %.2g positions,", ply, positions);
    return ct_require_disk(self->resources, bytes, job, error);
}

/* Refuses the job as soon as a coming ply cannot fit even by the low forecast. The need that it
 * tells is the high forecast's, for the farthest such ply, so that meeting it is of use. */
static ct_status check_forecast(const searcher *self, ct_error *error) {
    const unsigned left = self->search->depth - self->growth.known;
    for (unsigned ahead = left < CT_FORECAST_HORIZON ? left : CT_FORECAST_HORIZON; ahead; ahead--)
        if (require_disk(self, ct_forecast_low, ahead, NULL) != CT_OK)
            return require_disk(self, ct_forecast_high, ahead, error);
    return CT_OK;
}

static ct_status fill_with_root(void *root, const ct_worker *worker, ct_segment *segment,
                                ct_error *error) {
    (void)worker;
    return ct_segment_add(segment, root, error);
}

static ct_status write_root(const searcher *self, ct_set_writer *writer, ct_error *error) {
    ct_entry root = ct_entry_of(&self->search->root, self->search->symmetry, 1);
    const unsigned shard = ct_shard_of(&root);
    if (ct_rank_of_shard(shard, self->ranks->count) != self->ranks->own)
        return CT_OK;
    return ct_writer_write(writer, &(ct_writing){{shard, shard + 1}, 1, 0, fill_with_root, &root},
                           error);
}

static ct_status write_next_ply(searcher *self, ct_set_writer *writer, ct_error *error) {
    if (!self->frontier)
        return write_root(self, writer, error);
    CT_TRY(check_forecast(self, error));
    const bool is_last = self->growth.known + 1 == self->search->depth;
    const ct_ply ply = {.ranks = self->ranks,
                        .parents = self->frontier,
                        .earlier = is_last ? self->earlier : NULL,
                        .backend = &self->search->backend,
                        .resources = self->resources,
                        .progress = {self->progress.report ? report : NULL, self},
                        .work = &self->work};
    return ct_ply_build(&ply, writer, error);
}

static ct_status accumulate(searcher *self, ct_error *error) {
    const ct_merge merge = {CT_SET_UNION, (const ct_set *[]){self->frontier, self->earlier},
                            self->earlier ? 2 : 1};
    CT_CLEANUP(ct_writer_close) ct_set_writer writer = {0};
    CT_TRY(ct_writer_open_work_file(&writer, self->resources, self->search->symmetry, error));
    CT_TRY(ct_merge_write(&merge, self->resources, (ct_stage){0}, &writer, error));
    ct_set_release(&self->earlier);
    return ct_writer_reopen(&writer, &self->earlier, error);
}

static ct_status replace_frontier(searcher *self, ct_error *error) {
    CT_CLEANUP(ct_writer_close) ct_set_writer writer = {0};
    CT_TRY(ct_writer_open_work_file(&writer, self->resources, self->search->symmetry, error));
    CT_TRY(write_next_ply(self, &writer, error));
    ct_set_release(&self->frontier);
    return ct_writer_reopen(&writer, &self->frontier, error);
}

static ct_status advance(searcher *self, unsigned ply, ct_error *error) {
    if (ply || !self->frontier)
        CT_TRY(replace_frontier(self, error));
    uint64_t positions = self->frontier->header.info.positions;
    CT_TRY(self->ranks->sum(&positions, 1, error));
    self->growth.known = ply;
    self->growth.sizes[ply] = (double)positions;
    return self->search->cumulative ? accumulate(self, error) : CT_OK;
}

static ct_status write_last_ply(searcher *self, ct_error *error) {
    if (self->ranks->count > 1 && !self->counts_only) {
        CT_TRY(replace_frontier(self, error));
        return self->ranks->gather(self->frontier, self->result, error);
    }
    CT_TRY(write_next_ply(self, self->result, error));
    return self->ranks->sum(&self->result->header.info.positions, 1, error);
}

static void close_plies(searcher *self) {
    ct_set_close(self->frontier);
    ct_set_close(self->earlier);
}

static ct_status run(searcher *self, ct_set_info *info, ct_error *error) {
    for (unsigned ply = 0; ply < self->search->depth; ply++)
        CT_TRY(advance(self, ply, error));
    CT_TRY(write_last_ply(self, error));
    CT_TRY(self->ranks->sum(&self->work.generated, 1, error));
    CT_TRY(ct_board_figures_sum(&self->work.board, self->ranks->sum, error));
    CT_TRY(ct_writer_commit(self->result, info, error));
    info->generated = self->work.generated;
    info->board = self->work.board;
    return CT_OK;
}

ct_status ct_set_check_search(const ct_set_search *search, const ct_resources *resources,
                              ct_error *error) {
    if (search->depth > CT_SET_MAX_DEPTH)
        return CT_FAIL(error, CT_BAD_INPUT, "a set's depth is at most %d", CT_SET_MAX_DEPTH);
    return ct_backend_check_trusted(&search->backend, resources->threads, error);
}

ct_status ct_set_build_on_rank(const ct_set_ranks *ranks, const ct_set_search *search,
                               const ct_set_options *options, const ct_resources *resources,
                               ct_set_info *info, ct_error *error) {
    CT_CLEANUP(ct_writer_close) ct_set_writer result = {0};
    CT_TRY(ct_writer_open(&result, ranks->own ? &(ct_set_options){0} : options, search->symmetry,
                          error));
    CT_CLEANUP(close_plies)
    searcher self = {.ranks = ranks,
                     .search = search,
                     .counts_only = !options->path,
                     .progress = options->progress,
                     .resources = resources,
                     .result = &result};
    return run(&self, info, error);
}

static ct_status sum_of_one(uint64_t *values, unsigned count, ct_error *error) {
    (void)values, (void)count, (void)error;
    return CT_OK;
}

static const ct_set_ranks alone = {.count = 1, .sum = sum_of_one};

ct_status ct_set_build(const ct_set_search *search, const ct_set_options *options,
                       ct_set_info *info, ct_error *error) {
    ct_resources resources;
    CT_TRY(ct_resources_of(options, &resources, error));
    CT_TRY(ct_position_validate(&search->root, error));
    CT_TRY(ct_set_check_search(search, &resources, error));
    return ct_set_build_on_rank(&alone, search, options, &resources, info, error);
}

ct_status ct_set_build_from_roots(ct_set *roots, const ct_set_search *search,
                                  const ct_resources *resources, ct_progress progress,
                                  ct_set_writer *result, ct_set_info *info, ct_error *error) {
    CT_CLEANUP(close_plies)
    searcher self = {.ranks = &alone,
                     .search = search,
                     .counts_only = result->kind == CT_WRITER_COUNTS,
                     .progress = progress,
                     .resources = resources,
                     .result = result,
                     .frontier = roots};
    return run(&self, info, error);
}
