#include "games/graph/visits.h"

#include "base/workers.h"
#include "sources/replay.h"

#include <stdlib.h>
#include <unistd.h>

enum { RADIX_BITS = 11, RADIX = 1 << RADIX_BITS, RADIX_PASSES = 3 };

typedef struct {
    uint64_t offset, size;
} extent;

typedef struct {
    const ct_store *store;
    ct_visit_file *visit_file;
    ct_progress progress;
    uint32_t first_game;
    atomic_uint_fast64_t next_game;
} job;

typedef struct {
    ct_store_reader reader;
    uint32_t held[CT_SHARDS];
    ct_visit visits[CT_SHARDS]
                   [CT_VISITS_IN_EXTENT + 5]; /* the odd size spreads them in the cache */
    ct_slot slots[CT_MAX_PLIES + 1];
    uint16_t last[CT_MAX_PLIES + 1];
    uint8_t in_game[1 << 16]; /* whether the game has been to a slot with these low bits */
} collector;

static ct_status write_extent(collector *self, ct_visit_file *visit_file, unsigned shard,
                              ct_error *error) {
    pthread_mutex_lock(&visit_file->lock);
    const extent place = {visit_file->file_size, self->held[shard] * sizeof(ct_visit)};
    visit_file->file_size += place.size;
    visit_file->visits[shard] += self->held[shard];
    ct_buffer_add(&visit_file->extents[shard], &place, sizeof place);
    const ct_status status = ct_buffer_check(&visit_file->extents[shard], error);
    pthread_mutex_unlock(&visit_file->lock);
    self->held[shard] = 0;
    for (size_t done = 0; done < place.size;) {
        const ssize_t wrote = pwrite(visit_file->descriptor, (char *)self->visits[shard] + done,
                                     place.size - done, (off_t)(place.offset + done));
        if (wrote < 0)
            return ct_fail_errno(error, "write a work file in", visit_file->folder);
        done += (size_t)wrote;
    }
    return status;
}

CT_HOT_LOOP static void find_slots(ct_position position, const ct_move *moves, unsigned plies,
                                   ct_slot *slots) {
    for (unsigned ply = 0; ply <= plies; ply++) {
        const ct_board board = ct_board_of(&position);
        slots[ply] = ct_slot_of(&board);
        if (ply < plies)
            ct_replay(&position, moves[ply]);
    }
}

/* Sets `last` at the ply where the game enters each slot, and to 0 where it returns to one. */
static void find_returns(collector *self, unsigned plies) {
    for (unsigned ply = 0; ply <= plies; ply++) {
        const ct_slot slot = self->slots[ply];
        unsigned first = self->in_game[(uint16_t)slot] ? 0 : ply;
        while (self->slots[first] != slot)
            first++;
        self->in_game[(uint16_t)slot] = true;
        self->last[ply] = 0;
        self->last[first] = (uint16_t)ply;
    }
    for (unsigned ply = 0; ply <= plies; ply++)
        self->in_game[(uint16_t)self->slots[ply]] = false;
}

static ct_status collect_game(collector *self, const job *work, uint32_t game, ct_error *error) {
    ct_opening opening;
    CT_TRY(ct_read_opening(&self->reader, game, &opening, error));
    const unsigned plies = opening.plies;
    find_slots(opening.start, opening.record->moves, plies, self->slots);
    find_returns(self, plies);
    for (unsigned ply = 0; ply <= plies; ply++) {
        if (self->last[ply] < ply)
            continue;
        const unsigned shard = (unsigned)(self->slots[ply] >> 32);
        self->visits[shard][self->held[shard]++] =
            (ct_visit){(uint32_t)self->slots[ply], game, (uint16_t)ply, self->last[ply]};
        if (self->held[shard] == CT_VISITS_IN_EXTENT)
            CT_TRY(write_extent(self, work->visit_file, shard, error));
    }
    return CT_OK;
}

static ct_status collect_games(collector *self, job *work, const ct_worker *worker,
                               ct_error *error) {
    const uint64_t games = work->store->facts.games;
    self->reader.store = work->store;
    for (uint64_t from; (from = atomic_fetch_add(&work->next_game, CT_GAMES_IN_BLOCK)) < games &&
                        !atomic_load(worker->abandoned);) {
        for (uint64_t game = from; game < games && game < from + CT_GAMES_IN_BLOCK; game++)
            CT_TRY(collect_game(self, work, (uint32_t)game, error));
        if (!worker->index)
            ct_show_progress(work->progress, (double)(from - work->first_game) /
                                                 (double)(games - work->first_game));
    }
    for (unsigned shard = 0; shard < CT_SHARDS; shard++)
        CT_TRY(write_extent(self, work->visit_file, shard, error));
    return CT_OK;
}

static ct_status run_collector(void *context, const ct_worker *worker, ct_error *error) {
    collector *self = calloc(1, sizeof *self);
    if (!self)
        return CT_OUT_OF_MEMORY(error);
    const ct_status status = collect_games(self, context, worker, error);
    ct_store_reader_close(&self->reader);
    free(self);
    return status;
}

ct_status ct_collect_visits(const ct_store *store, uint32_t first_game,
                            const ct_resources *resources, ct_progress progress,
                            ct_visit_file *visit_file, ct_error *error) {
    *visit_file = (ct_visit_file){
        .descriptor = -1, .folder = resources->folder, .lock = PTHREAD_MUTEX_INITIALIZER};
    CT_TRY(ct_open_work_file(resources, &visit_file->descriptor, error));
    job work = {store, visit_file, progress, first_game, first_game};
    return ct_run_workers(resources->threads, run_collector, &work, error);
}

/* An odd number of passes leaves the result in `to`. */
static void sort_by_slot(ct_visit *from, ct_visit *to, size_t count) {
    size_t starts[RADIX_PASSES][RADIX] = {{0}};
    for (size_t i = 0; i < count; i++)
        for (int pass = 0; pass < RADIX_PASSES; pass++)
            starts[pass][from[i].slot_low >> RADIX_BITS * pass & (RADIX - 1)]++;
    for (int pass = 0; pass < RADIX_PASSES; pass++) {
        for (size_t digit = 0, before = 0; digit < RADIX; digit++) {
            before += starts[pass][digit];
            starts[pass][digit] = before - starts[pass][digit];
        }
        for (size_t i = 0; i < count; i++)
            to[starts[pass][from[i].slot_low >> RADIX_BITS * pass & (RADIX - 1)]++] = from[i];
        ct_visit *sorted = to;
        to = from;
        from = sorted;
    }
}

ct_status ct_sort_shard(const ct_visit_file *visit_file, unsigned shard, ct_buffer *visits,
                        ct_buffer *spare, ct_error *error) {
    const size_t size = visit_file->visits[shard] * sizeof(ct_visit);
    visits->size = spare->size = 0;
    if (!ct_buffer_extend(visits, size) || !ct_buffer_reserve(spare, size))
        return CT_OUT_OF_MEMORY(error);
    const extent *extents = visit_file->extents[shard].data;
    for (size_t i = 0; i < CT_ITEMS(visit_file->extents[shard], extent); i++)
        if (pread(visit_file->descriptor, ct_buffer_extend(spare, extents[i].size), extents[i].size,
                  (off_t)extents[i].offset) != (ssize_t)extents[i].size)
            return CT_FAIL(error, CT_FAILED, "cannot read a work file in %s", visit_file->folder);
    if (size)
        sort_by_slot(spare->data, visits->data, visit_file->visits[shard]);
    return CT_OK;
}

void ct_visit_file_free(ct_visit_file *visit_file) {
    if (visit_file->descriptor >= 0)
        close(visit_file->descriptor);
    for (unsigned shard = 0; shard < CT_SHARDS; shard++)
        ct_buffer_free(&visit_file->extents[shard]);
}
