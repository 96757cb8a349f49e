/* A shard that outgrows a thread's memory is sorted in parts, the runs, which are then merged. */
#include "sets/build/sort.h"

#include "base/error.h"
#include "sets/build/sorter.h"
#include "sets/cursor.h"
#include "sets/merge.h"

#include <stdlib.h>

enum { MOST_RUNS = 12 };

/* Of the memory beyond the least, the rest is for the sorters. */
#define WRITERS_SHARE 0.25

typedef struct {
    const ct_sorting *sorting;
    ct_meter *meter;
    ct_sorter *sorter;
    unsigned shard;
    ct_set *runs[MOST_RUNS];
    unsigned run_count, first_merged;
} thread_state;

double ct_sort_memory(void) {
    /* One writing is the shard's, and one a run's. */
    return CT_SORTER_LEAST_MEMORY + 2 * CT_WRITING_MEMORY + MOST_RUNS * sizeof(ct_set);
}

static void close_runs(thread_state *self, unsigned first) {
    while (self->run_count > first)
        ct_set_close(self->runs[--self->run_count]);
}

static ct_status fill_from_sorter(void *context, const ct_worker *worker, ct_segment *segment,
                                  ct_error *error) {
    (void)worker;
    return ct_sorter_write(((thread_state *)context)->sorter, segment, error);
}

static ct_status fill_from_runs(void *context, const ct_worker *worker, ct_segment *segment,
                                ct_error *error) {
    (void)worker;
    thread_state *self = context;
    const ct_merge merge = {CT_SET_UNION, (const ct_set *const *)self->runs + self->first_merged,
                            self->run_count - self->first_merged};
    CT_TRY(ct_merge_shard(&merge, segment, error));
    close_runs(self, self->first_merged);
    return CT_OK;
}

static ct_status write_run(thread_state *self, ct_segment_filler *fill, ct_error *error) {
    CT_CLEANUP(ct_writer_close) ct_set_writer writer = {0};
    CT_TRY(ct_writer_open_work_file(&writer, self->sorting->resources, false, error));
    CT_TRY(ct_writer_write(&writer, &(ct_writing){{self->shard, self->shard + 1}, 1, 0, fill, self},
                           error));
    CT_TRY(ct_writer_reopen(&writer, &self->runs[self->run_count], error));
    self->run_count++;
    return CT_OK;
}

/* Leaves out the old runs that outweigh all the later ones, so no position is merged often. */
static unsigned first_small_run(const thread_state *self) {
    unsigned first = self->run_count - 2;
    uint64_t later = self->runs[first + 1]->header.info.positions;
    for (; first > 0; first--) {
        later += self->runs[first]->header.info.positions;
        if (self->runs[first - 1]->header.info.positions > later)
            break;
    }
    return first;
}

static ct_status empty_sorter(thread_state *self, ct_error *error) {
    CT_TRY(write_run(self, fill_from_sorter, error));
    if (self->run_count < MOST_RUNS)
        return CT_OK;
    self->first_merged = first_small_run(self);
    return write_run(self, fill_from_runs, error);
}

static ct_status add(thread_state *self, const ct_entry *entry, ct_entry_role role,
                     ct_error *error) {
    if (ct_sorter_is_full(self->sorter))
        CT_TRY(empty_sorter(self, error));
    return ct_sorter_add(self->sorter, entry, role, error);
}

static ct_status add_batches(void *context, const uint8_t *batches, size_t size, ct_error *error) {
    thread_state *self = context;
    for (const uint8_t *batch = batches; batch < batches + size;) {
        ct_batch_reader reader = ct_batch_open(batch);
        while (ct_batch_next(&reader))
            CT_TRY(add(self, &reader.entry, reader.role, error));
        batch = reader.end;
    }
    ct_meter_add(self->meter, (double)size);
    return CT_OK;
}

static ct_status add_set(thread_state *self, const ct_set *set, ct_error *error) {
    CT_CLEANUP(ct_cursor_free) ct_cursor cursor = {0};
    for (ct_cursor_start_shard(&cursor, set, self->shard);;) {
        CT_TRY(ct_cursor_next(&cursor, error));
        if (!cursor.entry.paths)
            return CT_OK;
        CT_TRY(add(self, &cursor.entry, CT_ITSELF, error));
    }
}

static ct_status fill_segment(void *states, const ct_worker *worker, ct_segment *segment,
                              ct_error *error) {
    thread_state *self = (thread_state *)states + worker->index;
    self->shard = segment->shard;
    CT_TRY(ct_spool_take(self->sorting->spool, self->shard, add_batches, self, error));
    if (self->sorting->also)
        CT_TRY(add_set(self, self->sorting->also, error));
    if (!self->run_count)
        return ct_sorter_write(self->sorter, segment, error);
    CT_TRY(write_run(self, fill_from_sorter, error));
    self->first_merged = 0;
    return fill_from_runs(self, worker, segment, error);
}

ct_status ct_sort_write(const ct_sorting *sorting, ct_set_writer *writer, ct_error *error) {
    const ct_resources *resources = sorting->resources;
    const double for_spool = ct_spool_memory(resources);
    unsigned threads;
    CT_TRY(ct_spool_status(sorting->spool, error));
    CT_TRY(ct_fit_threads(resources, for_spool, ct_sort_memory(), "sorting the positions", &threads,
                          error));
    thread_state *states = calloc(threads, sizeof *states);
    if (!states)
        return CT_OUT_OF_MEMORY(error);

    const double spare = (double)resources->memory - for_spool - threads * ct_sort_memory();
    const double for_sorter = CT_SORTER_LEAST_MEMORY + (1 - WRITERS_SHARE) * spare / threads;
    ct_meter meter = CT_METER(sorting->stage, ct_spool_size(sorting->spool));
    ct_status status = CT_OK;
    for (unsigned i = 0; i < threads && status == CT_OK; i++) {
        states[i] = (thread_state){.sorting = sorting, .meter = &meter};
        status = ct_sorter_open(for_sorter, &states[i].sorter, error);
    }
    const ct_writing writing = {CT_ALL_SHARDS, threads, WRITERS_SHARE * spare, fill_segment,
                                states};
    if (status == CT_OK)
        status = ct_writer_write(writer, &writing, error);
    for (unsigned i = 0; i < threads; i++) {
        close_runs(&states[i], 0);
        ct_sorter_close(states[i].sorter);
    }
    free(states);
    return status;
}
