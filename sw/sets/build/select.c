#include "sets/build/select.h"

#include "base/error.h"
#include "sets/build/sort.h"
#include "sets/cursor.h"

typedef struct {
    const ct_selection *selection;
    ct_meter meter;
    /* Version 1 has another order, so what is kept of it goes through a spool. */
    ct_spool *spool;
    atomic_uint next_shard;
} select_job;

typedef ct_status entry_taker(void *context, const ct_entry *entry, ct_error *error);

static void close_reader(ct_set_reader **reader) {
    ct_set_reader_close(*reader);
}

static ct_status choose_in_shard(select_job *job, const ct_worker *worker, unsigned shard,
                                 entry_taker *take, void *context, ct_error *error) {
    enum { BETWEEN_REPORTS = 4096 };
    const ct_selection *selection = job->selection;
    const ct_extent *extent = &selection->set->header.extents[shard];
    if (!extent->positions)
        return CT_OK;
    CT_CLEANUP(close_reader) ct_set_reader *reader = NULL;
    CT_TRY(ct_set_reader_open(selection->set, &reader, error));
    CT_TRY(ct_set_reader_seek(reader, extent->first_position, error));
    for (uint64_t done = 0; done < extent->positions && !*worker->abandoned;) {
        ct_set_member member = {.index = extent->first_position + done, .thread = worker->index};
        bool keep = !selection->choose;
        CT_TRY(ct_set_reader_next(reader, &member.position, &member.paths, error));
        if (selection->choose)
            CT_TRY(selection->choose(selection->context, &member, &keep, error));
        if (keep) {
            const ct_entry entry = ct_entry_of(&member.position, false, member.paths);
            CT_TRY(take(context, &entry, error));
        }
        if (++done % BETWEEN_REPORTS == 0)
            ct_meter_add(&job->meter, BETWEEN_REPORTS);
    }
    ct_meter_add(&job->meter, (double)(extent->positions % BETWEEN_REPORTS));
    return CT_OK;
}

static ct_status add_to_segment(void *segment, const ct_entry *entry, ct_error *error) {
    return ct_segment_add(segment, entry, error);
}

static ct_status fill_segment(void *job, const ct_worker *worker, ct_segment *segment,
                              ct_error *error) {
    return choose_in_shard(job, worker, segment->shard, add_to_segment, segment, error);
}

static ct_status add_to_batch(void *batcher, const ct_entry *entry, ct_error *error) {
    (void)error;
    ct_batcher_add(batcher, entry, CT_ITSELF);
    return CT_OK;
}

static ct_status spool_chosen(void *context, const ct_worker *worker, ct_error *error) {
    select_job *job = context;
    CT_CLEANUP(ct_batcher_close) ct_batcher *batcher = NULL;
    CT_TRY(ct_batcher_open(ct_spool_add, job->spool, &batcher, error));
    for (unsigned shard; !batcher->refused && (shard = job->next_shard++) < CT_SHARDS;)
        CT_TRY(choose_in_shard(job, worker, shard, add_to_batch, batcher, error));
    ct_batcher_flush(batcher);
    return CT_OK;
}

static ct_status select_from_version_1(const ct_selection *selection, ct_set_writer *writer,
                                       ct_error *error) {
    const ct_resources *resources = selection->resources;
    unsigned threads;
    CT_TRY(ct_fit_threads(resources, ct_spool_memory(resources), ct_sort_memory(),
                          "sorting a set of version 1", &threads, error));
    CT_CLEANUP(ct_spool_close) ct_spool *spool = NULL;
    CT_TRY(ct_spool_open(resources, &spool, error));
    select_job job = {.selection = selection,
                      .meter = CT_METER(ct_part_of(selection->stage, 0, 0.6),
                                        selection->set->header.info.positions),
                      .spool = spool};
    CT_TRY(ct_run_workers(threads, spool_chosen, &job, error));
    const ct_sorting sorting = {spool, NULL, resources, ct_part_of(selection->stage, 0.6, 1)};
    return ct_sort_write(&sorting, writer, error);
}

ct_status ct_select_write(const ct_selection *selection, ct_set_writer *writer, ct_error *error) {
    const ct_set_info *info = &selection->set->header.info;
    if (info->version == 1)
        return select_from_version_1(selection, writer, error);
    select_job job = {.selection = selection, .meter = CT_METER(selection->stage, info->positions)};
    return ct_writer_stream(writer, selection->resources, ct_cursor_memory(selection->set),
                            fill_segment, &job, error);
}

ct_status ct_set_select(const ct_set *set, ct_set_chooser *choose, void *context,
                        const ct_set_options *options, ct_set_info *info, ct_error *error) {
    ct_resources resources;
    CT_CLEANUP(ct_writer_close) ct_set_writer writer = {0};
    CT_TRY(ct_resources_of(options, &resources, error));
    CT_TRY(ct_writer_open(&writer, options, set->header.info.symmetry, error));
    const ct_selection selection = {set, choose, context, &resources,
                                    ct_whole_job(options->progress)};
    CT_TRY(ct_select_write(&selection, &writer, error));
    return ct_writer_commit(&writer, info, error);
}
