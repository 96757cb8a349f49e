#include "games/graph/scatter.h"

#include "base/workers.h"
#include "games/replay.h"

#include <stdlib.h>
#include <unistd.h>

enum { RADIX_BITS = 11, RADIX = 1 << RADIX_BITS, RADIX_PASSES = 3 };

typedef struct {
    uint64_t offset, size;
} bundle;

typedef struct {
    const ct_store *store;
    ct_shelves *shelves;
    ct_progress progress;
    uint32_t first_game;
    atomic_uint_fast64_t next_game;
} job;

typedef struct {
    ct_reader reader;
    uint32_t held[CT_SHELVES];
    ct_visit visits[CT_SHELVES]
                   [CT_VISITS_IN_BUNDLE + 5]; /* the odd size spreads them in the cache */
    ct_slot slots[CT_MAX_PLIES + 1];
    uint16_t last[CT_MAX_PLIES + 1];
    uint8_t in_game[1 << 16]; /* whether the game has been to a slot with these low bits */
} sorter;

static ct_status write_bundle(sorter *self, ct_shelves *shelves, unsigned shelf, ct_error *error) {
    pthread_mutex_lock(&shelves->lock);
    const bundle place = {shelves->file_size, self->held[shelf] * sizeof(ct_visit)};
    shelves->file_size += place.size;
    shelves->visits[shelf] += self->held[shelf];
    ct_buffer_add(&shelves->bundles[shelf], &place, sizeof place);
    const ct_status status = ct_buffer_check(&shelves->bundles[shelf], error);
    pthread_mutex_unlock(&shelves->lock);
    self->held[shelf] = 0;
    for (size_t done = 0; done < place.size;) {
        const ssize_t wrote = pwrite(shelves->file, (char *)self->visits[shelf] + done,
                                     place.size - done, (off_t)(place.offset + done));
        if (wrote < 0)
            return ct_fail_errno(error, "write a work file in", shelves->folder);
        done += (size_t)wrote;
    }
    return status;
}

/* Sets `last` at the ply where the game enters each slot, and to 0 where it returns to one. */
static void find_returns(sorter *self, unsigned plies) {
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

static ct_status scatter_game(sorter *self, const job *work, uint32_t game, ct_error *error) {
    const ct_record *record;
    size_t size;
    ct_position position;
    CT_TRY(ct_read_record(&self->reader, game, &record, &size, error));
    CT_TRY(ct_record_start(record, &position, error));
    const unsigned depth = work->store->facts.plies,
                   plies = record->plies < depth ? record->plies : depth;
    for (unsigned ply = 0; ply <= plies; ply++) {
        const ct_board board = ct_board_of(&position);
        self->slots[ply] = ct_slot_of(&board);
        if (ply < plies)
            ct_replay(&position, record->moves[ply]);
    }
    find_returns(self, plies);
    for (unsigned ply = 0; ply <= plies; ply++) {
        if (self->last[ply] < ply)
            continue;
        const unsigned shelf = (unsigned)(self->slots[ply] >> 32);
        self->visits[shelf][self->held[shelf]++] =
            (ct_visit){(uint32_t)self->slots[ply], game, (uint16_t)ply, self->last[ply]};
        if (self->held[shelf] == CT_VISITS_IN_BUNDLE)
            CT_TRY(write_bundle(self, work->shelves, shelf, error));
    }
    return CT_OK;
}

static ct_status scatter_games(sorter *self, job *work, const ct_worker *worker, ct_error *error) {
    const uint64_t games = work->store->facts.games;
    CT_TRY(ct_reader_open(&self->reader, work->store, error));
    for (uint64_t from; (from = atomic_fetch_add(&work->next_game, CT_GAMES_IN_BLOCK)) < games &&
                        !atomic_load(worker->abandoned);) {
        for (uint64_t game = from; game < games && game < from + CT_GAMES_IN_BLOCK; game++)
            CT_TRY(scatter_game(self, work, (uint32_t)game, error));
        if (!worker->index && work->progress.report)
            work->progress.report(work->progress.context, (double)(from - work->first_game) /
                                                              (double)(games - work->first_game));
    }
    for (unsigned shelf = 0; shelf < CT_SHELVES; shelf++)
        CT_TRY(write_bundle(self, work->shelves, shelf, error));
    return CT_OK;
}

static ct_status run_sorter(void *context, const ct_worker *worker, ct_error *error) {
    sorter *self = calloc(1, sizeof *self);
    if (!self)
        return CT_OUT_OF_MEMORY(error);
    const ct_status status = scatter_games(self, context, worker, error);
    ct_reader_close(&self->reader);
    free(self);
    return status;
}

ct_status ct_scatter(const ct_store *store, uint32_t first_game, const ct_resources *resources,
                     ct_progress progress, ct_shelves *shelves, ct_error *error) {
    *shelves =
        (ct_shelves){.file = -1, .folder = resources->folder, .lock = PTHREAD_MUTEX_INITIALIZER};
    CT_TRY(ct_open_work_file(resources, &shelves->file, error));
    job work = {store, shelves, progress, first_game, first_game};
    return ct_run_workers(resources->threads, run_sorter, &work, error);
}

/* An odd number of passes leaves the result in `to`. */
static void sort_by_tail(ct_visit *from, ct_visit *to, size_t count) {
    size_t starts[RADIX_PASSES][RADIX] = {{0}};
    for (size_t i = 0; i < count; i++)
        for (int pass = 0; pass < RADIX_PASSES; pass++)
            starts[pass][from[i].tail >> RADIX_BITS * pass & (RADIX - 1)]++;
    for (int pass = 0; pass < RADIX_PASSES; pass++) {
        for (size_t digit = 0, before = 0; digit < RADIX; digit++) {
            before += starts[pass][digit];
            starts[pass][digit] = before - starts[pass][digit];
        }
        for (size_t i = 0; i < count; i++)
            to[starts[pass][from[i].tail >> RADIX_BITS * pass & (RADIX - 1)]++] = from[i];
        ct_visit *sorted = to;
        to = from;
        from = sorted;
    }
}

ct_status ct_gather(const ct_shelves *shelves, unsigned shelf, ct_buffer *visits, ct_buffer *spare,
                    ct_error *error) {
    const size_t size = shelves->visits[shelf] * sizeof(ct_visit);
    visits->size = spare->size = 0;
    if (!ct_buffer_extend(visits, size) || !ct_buffer_reserve(spare, size))
        return CT_OUT_OF_MEMORY(error);
    const bundle *bundles = shelves->bundles[shelf].data;
    for (size_t i = 0; i < CT_ITEMS(shelves->bundles[shelf], bundle); i++)
        if (pread(shelves->file, ct_buffer_extend(spare, bundles[i].size), bundles[i].size,
                  (off_t)bundles[i].offset) != (ssize_t)bundles[i].size)
            return CT_FAIL(error, CT_FAILED, "cannot read a work file in %s", shelves->folder);
    if (size)
        sort_by_tail(spare->data, visits->data, shelves->visits[shelf]);
    return CT_OK;
}

void ct_shelves_free(ct_shelves *shelves) {
    if (shelves->file >= 0)
        close(shelves->file);
    for (unsigned shelf = 0; shelf < CT_SHELVES; shelf++)
        ct_buffer_free(&shelves->bundles[shelf]);
}
