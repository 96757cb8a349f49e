/* The search, ply by ply. Every ply but the last is a set in a work file. */
#include "backend/figures.h"
#include "base/error.h"
#include "sets/forecast.h"
#include "sets/merge.h"
#include "sets/ply.h"

#include <math.h>

/* A position's paths, its share of the slots, and the gaps. */
enum { BYTES_BESIDE_CODE = 3 };

typedef struct {
    const ct_set_ranks *ranks;
    const ct_set_search *search;
    bool counts_only;
    ct_progress progress;
    const ct_resources *resources;
    ct_set_writer *result;
    ct_entry root;
    unsigned root_shard;
    ct_set *frontier;
    ct_set *earlier; /* of a cumulative search: all the plies so far */
    /* These two and the growth are of all the ranks together. */
    double earlier_positions, code_bytes;
    ct_cell_shape shape;
    ct_growth growth;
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

static ct_status require_room(const searcher *self, unsigned ply, double positions,
                              ct_error *error) {
    const ct_resources *resources = self->resources;
    char job[64];
    snprintf(job, sizeof job, "ply %u, with up to %.2g positions,", ply, positions);
    CT_TRY(ct_require_memory(
        resources,
        ct_ply_memory(self->shape, positions, resources->threads, &self->search->backend), job,
        error));
    if (ply == self->search->depth && self->counts_only)
        return CT_OK;
    double share = 1.0 / self->ranks->count;
    if (self->ranks->count > 1 && self->ranks->own == 0 && ply == self->search->depth)
        share += 1; /* the result, beside this rank's part of it */
    return ct_require_disk(resources, share * positions * (self->code_bytes + BYTES_BESIDE_CODE),
                           job, error);
}

/* Refuses the job as soon as a coming ply cannot fit even by the low forecast. The need that it
 * tells is the high forecast's, for the farthest such ply, so that meeting it is of use. */
static ct_status check_forecast(const searcher *self, ct_error *error) {
    const unsigned known = self->growth.known, left = self->search->depth - known;
    for (unsigned ahead = left < CT_FORECAST_HORIZON ? left : CT_FORECAST_HORIZON; ahead; ahead--) {
        const double low = ct_forecast_low(&self->growth, ahead);
        if (low >= 1 && require_room(self, known + ahead, low, NULL) != CT_OK)
            return require_room(self, known + ahead,
                                fmax(low, ct_forecast_high(&self->growth, ahead)), error);
    }
    return CT_OK;
}

static ct_status fill_with_root(void *context, const ct_worker *worker, unsigned shard,
                                ct_segment *segment, ct_error *error) {
    (void)worker;
    const searcher *self = context;
    const bool holds_root = shard == self->root_shard && self->ranks->own == 0;
    CT_TRY(ct_segment_start(segment, shard, holds_root, error));
    return holds_root ? ct_segment_add(segment, &self->root, error) : CT_OK;
}

static ct_status write_next_ply(searcher *self, ct_set_writer *writer, ct_error *error) {
    if (!self->frontier)
        return ct_writer_write(writer, CT_ALL_SHARDS, 1, fill_with_root, self, error);
    CT_TRY(check_forecast(self, error));
    const bool is_last = self->growth.known + 1 == self->search->depth;
    char name[16];
    snprintf(name, sizeof name, "ply %u", self->growth.known + 1);
    ct_ply ply = {.ranks = self->ranks,
                  .parents = self->frontier,
                  .earlier = is_last ? self->earlier : NULL,
                  .backend = &self->search->backend,
                  .resources = self->resources,
                  .name = name,
                  .expected = ct_forecast_high(&self->growth, 1),
                  .shape = self->shape,
                  .progress = {self->progress.report ? report : NULL, self},
                  .work = &self->work};
    if (ply.earlier)
        ply.expected += self->earlier_positions;
    CT_TRY(ct_ply_build(&ply, writer, error));
    self->shape = ply.shape;
    return CT_OK;
}

static ct_status accumulate(searcher *self, ct_error *error) {
    const ct_merge merge = {.operation = CT_SET_UNION,
                            .sets = {self->frontier, self->earlier},
                            .count = self->earlier ? 2 : 1,
                            .resources = self->resources};
    ct_set *all;
    CT_TRY(ct_merge_to_work_file(&merge, &all, error));
    ct_set_close(self->earlier);
    self->earlier = all;
    uint64_t positions = all->header.info.positions;
    CT_TRY(self->ranks->sum(&positions, 1, error));
    self->earlier_positions = (double)positions;
    return CT_OK;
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
    const ct_set_info *own = &self->frontier->header.info;
    uint64_t totals[] = {own->positions, own->code_bits};
    CT_TRY(self->ranks->sum(totals, 2, error));
    self->growth.known = ply;
    self->growth.sizes[ply] = (double)totals[0];
    self->code_bytes = (double)totals[1] / 8 / fmax((double)totals[0], 1);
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

static ct_status run(searcher *self, ct_set_info *info, ct_error *error) {
    if (!self->frontier)
        self->root_shard = ct_entry_of(&self->root, self->search->root, self->search->symmetry, 1);
    self->shape.code_words = ct_words_for_bits(self->root.length);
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
    CT_TRY(ct_position_validate(&search->root, error));
    return ct_backend_check_threads(&search->backend, resources->threads, error);
}

ct_status ct_set_build_on_rank(const ct_set_ranks *ranks, const ct_set_search *search,
                               const ct_set_options *options, const ct_resources *resources,
                               ct_set_info *info, ct_error *error) {
    ct_set_writer result = {0};
    searcher self = {.ranks = ranks,
                     .result = &result,
                     .search = search,
                     .counts_only = !options->path,
                     .progress = options->progress,
                     .resources = resources};
    CT_TRY(ct_writer_open(&result, ranks->own ? &(ct_set_options){0} : options, search->symmetry,
                          error));
    const ct_status status = run(&self, info, error);
    ct_writer_close(&result);
    ct_set_close(self.frontier);
    ct_set_close(self.earlier);
    return status;
}

static ct_status sum_of_one(uint64_t *values, unsigned count, ct_error *error) {
    (void)values, (void)count, (void)error;
    return CT_OK;
}

ct_status ct_set_build(const ct_set_search *search, const ct_set_options *options,
                       ct_set_info *info, ct_error *error) {
    ct_resources resources;
    CT_TRY(ct_resources_of(options, &resources, error));
    CT_TRY(ct_set_check_search(search, &resources, error));
    const ct_set_ranks alone = {.count = 1, .sum = sum_of_one};
    return ct_set_build_on_rank(&alone, search, options, &resources, info, error);
}

ct_status ct_set_build_from_roots(ct_set *roots, const ct_set_search *search,
                                  const ct_resources *resources, ct_progress progress,
                                  ct_set_writer *result, ct_set_info *info, ct_error *error) {
    const ct_set_ranks alone = {.count = 1, .sum = sum_of_one};
    searcher self = {.ranks = &alone,
                     .result = result,
                     .search = search,
                     .counts_only = result->kind == CT_WRITER_COUNTS,
                     .progress = progress,
                     .resources = resources,
                     .frontier = roots};
    const ct_status status = run(&self, info, error);
    ct_set_close(self.frontier);
    ct_set_close(self.earlier);
    return status;
}
