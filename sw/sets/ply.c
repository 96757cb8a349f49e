#include "sets/ply.h"

#include "base/error.h"
#include "sets/expand.h"

#include <math.h>

/* The program itself, with its stacks and small buffers. */
enum { BASE_MEMORY = 2 << 20 };

typedef struct {
    const ct_ply *ply;
    ct_table *table;
    atomic_uint next_shard;
    atomic_bool fell_short;

    pthread_mutex_t lock;
    unsigned shards_done;
    ct_table_shortfall shortfall;
} pass;

static double pass_memory(ct_cell_shape shape, double positions, unsigned shards,
                          unsigned threads) {
    return BASE_MEMORY + (double)threads * CT_EXPANDER_MEMORY +
           ct_table_memory(shape, positions / CT_SHARDS, shards, threads);
}

double ct_ply_memory(ct_cell_shape shape, double positions, unsigned threads) {
    return pass_memory(shape, positions, 1, threads);
}

static bool receive(void *context, unsigned shard, const void *entries, size_t size) {
    pass *job = context;
    ct_table_shortfall shortfall;
    if (job->fell_short)
        return false;
    if (ct_table_add(job->table, shard, entries, size, &shortfall))
        return true;
    if (!atomic_exchange(&job->fell_short, true))
        job->shortfall = shortfall;
    return false;
}

static void count_shard(pass *job) {
    const ct_progress *progress = &job->ply->progress;
    const ct_shard_range range = job->table->range;
    pthread_mutex_lock(&job->lock);
    const double share = (double)++job->shards_done / CT_SHARDS;
    if (progress->report)
        progress->report(progress->context,
                         (range.first + share * (range.end - range.first)) / CT_SHARDS);
    pthread_mutex_unlock(&job->lock);
}

static ct_status expand_shards(pass *job, ct_expander *expander, const ct_worker *worker,
                               ct_error *error) {
    const ct_ply *ply = job->ply;
    while (!job->fell_short && !*worker->abandoned) {
        const unsigned shard = job->next_shard++;
        if (shard >= CT_SHARDS)
            break;
        CT_TRY(ct_expand_shard(expander, ply->parents, shard, error));
        if (ply->earlier && ct_range_holds(job->table->range, shard))
            CT_TRY(ct_pass_on_shard(expander, ply->earlier, shard, error));
        count_shard(job);
    }
    ct_expander_flush(expander);
    return CT_OK;
}

static ct_status work(void *context, const ct_worker *worker, ct_error *error) {
    pass *job = context;
    const ct_expansion expansion = {.range = job->table->range,
                                    .symmetry = job->ply->parents->header.info.symmetry,
                                    .backend = job->ply->backend,
                                    .receive = receive,
                                    .context = job};
    ct_expander *expander;
    CT_TRY(ct_expander_open(&expansion, &expander, error));
    const ct_status status = expand_shards(job, expander, worker, error);
    ct_expander_close(expander);
    return status;
}

/* The next pass's shards: the fewest passes that fit, and those of equal size. */
static ct_shard_range next_range(const ct_ply *ply, unsigned first) {
    const unsigned left = CT_SHARDS - first;
    unsigned most = left;
    while (most > 1 && pass_memory(ply->shape, ply->expected, most, ply->resources->threads) >
                           (double)ply->resources->memory)
        most--;
    const unsigned passes = (left + most - 1) / most;
    return (ct_shard_range){first, first + (left + passes - 1) / passes};
}

/* Aims at the size that the table was heading for, or else at the largest that fits. */
static void expect_more(ct_ply *ply, unsigned shards_done) {
    const double least = 1.2 * ply->expected + CT_SHARDS;
    double expected = least * fmin(CT_SHARDS / (shards_done + 1.0), 8);
    while (expected > least && ct_ply_memory(ply->shape, expected, ply->resources->threads) >
                                   (double)ply->resources->memory)
        expected *= 0.9;
    ply->expected = fmax(expected, least);
}

/* Moves `*first` on, unless the table fell short. Then the ply's guesses are better. */
static ct_status try_pass(ct_ply *ply, ct_table *table, ct_set_writer *writer, unsigned *first,
                          ct_error *error) {
    const unsigned threads = ply->resources->threads;
    CT_TRY(ct_require_memory(ply->resources, ct_ply_memory(ply->shape, ply->expected, threads),
                             ply->name, error));
    const ct_shard_range range = next_range(ply, *first);
    CT_TRY(ct_table_start(table, ply->shape, ply->expected / CT_SHARDS, range, error));
    pass job = {.ply = ply, .table = table, .lock = PTHREAD_MUTEX_INITIALIZER};
    CT_TRY(ct_run_workers(threads, work, &job, error));
    if (job.fell_short) {
        ply->shape = job.shortfall.shape;
        if (job.shortfall.full)
            expect_more(ply, job.shards_done);
        return CT_OK;
    }
    CT_TRY(ct_table_write(table, writer, threads, error));
    *first = range.end;
    /* Keys spread evenly, so the shards so far tell the size of the rest. */
    const double scale = (double)CT_SHARDS / range.end;
    ply->expected = (double)writer->header.info.positions * scale;
    const double written = (double)(writer->header.info.bytes - CT_SET_PAGE);
    return ct_require_disk(ply->resources, written * (scale - 1), ply->name, error);
}

ct_status ct_ply_build(ct_ply *ply, ct_set_writer *writer, ct_error *error) {
    ct_table table = {0};
    ct_status status = CT_OK;
    for (unsigned first = 0; first < CT_SHARDS && status == CT_OK;)
        status = try_pass(ply, &table, writer, &first, error);
    ct_table_free(&table);
    return status;
}
