#include "sets/build/ply.h"

#include "base/error.h"
#include "sets/build/sort.h"

#include <math.h>
#include <sys/param.h>

/* The share of a ply's time that its first stage takes. A chip plays every move there. */
#define SOFTWARE_SHARE 0.25
#define CHIP_SHARE 0.9

typedef struct {
    const ct_ply *ply;
    ct_spool *spool;
    ct_channel *channel;
    atomic_uint_least64_t next_parent;
    ct_meter meter;
    pthread_mutex_t lock; /* over the ply's work */
} spooling;

static bool send_to_owner(void *context, unsigned shard, const void *batch, size_t size) {
    const spooling *job = context;
    const ct_set_ranks *ranks = job->ply->ranks;
    return ranks->send(job->channel, ct_rank_of_shard(shard, ranks->count), shard, batch, size);
}

static ct_status spool_children(void *context, const ct_worker *worker, ct_error *error) {
    spooling *job = context;
    const ct_ply *ply = job->ply;
    const ct_expansion expansion = {ply->parents, ply->backend,
                                    job->channel ? send_to_owner : ct_spool_add,
                                    job->channel ? (void *)job : job->spool};
    CT_CLEANUP(ct_expander_close) ct_expander *expander = NULL;
    CT_TRY(ct_expander_open(&expansion, &expander, error));
    const uint64_t parents = ply->parents->header.info.positions;
    const uint64_t share = ct_expander_share(ply->parents, worker->count);
    for (uint64_t first;
         !*worker->abandoned && (first = atomic_fetch_add(&job->next_parent, share)) < parents;) {
        CT_TRY(ct_expand(expander, first, first + share, error));
        ct_meter_add(&job->meter, (double)MIN(share, parents - first));
    }
    const ct_chip_work work = ct_expander_finish(expander);
    pthread_mutex_lock(&job->lock);
    ply->work->generated += work.generated;
    ct_board_figures_add(&ply->work->board, work.board);
    pthread_mutex_unlock(&job->lock);
    return CT_OK;
}

ct_status ct_ply_build(const ct_ply *ply, ct_set_writer *writer, ct_error *error) {
    const ct_resources *resources = ply->resources;
    unsigned threads;
    CT_TRY(ct_fit_threads(resources, ct_spool_memory(resources),
                          fmax(ct_expander_memory(ply->backend), ct_sort_memory()), "the search",
                          &threads, error));
    CT_CLEANUP(ct_spool_close) ct_spool *spool = NULL;
    CT_TRY(ct_spool_open(resources, &spool, error));

    const ct_stage whole = ct_whole_job(ply->progress);
    const double share = ct_backend_is_software(ply->backend) ? SOFTWARE_SHARE : CHIP_SHARE;
    spooling job = {.ply = ply,
                    .spool = spool,
                    .meter =
                        CT_METER(ct_part_of(whole, 0, share), ply->parents->header.info.positions),
                    .lock = PTHREAD_MUTEX_INITIALIZER};
    if (ply->ranks->count > 1)
        CT_TRY(ply->ranks->open_channel(ct_spool_add, spool, &job.channel, error));
    CT_TRY(ct_run_workers(threads, spool_children, &job, error));
    if (job.channel)
        CT_TRY(ply->ranks->close_channel(job.channel, error));
    const ct_sorting sorting = {spool, ply->earlier, resources, ct_part_of(whole, share, 1)};
    return ct_sort_write(&sorting, writer, error);
}
