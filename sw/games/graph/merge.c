#include "games/graph/merge.h"

#include "base/workers.h"
#include "games/graph/node.h"

#include <stdlib.h>

/* A run of entries fills one page of LMDB's. */
enum { ENTRIES_IN_RUN = (4096 - 16) / sizeof(ct_entry) };

/* Threads merge the shelves of a round, and then one writes them. More shelves to a thread even
 * out the work, since a few hold the commonest positions. */
enum { SHELVES_TO_A_THREAD = 8 };

/* `nodes` holds one of these before the nodes of each summed slot. */
typedef struct {
    uint32_t tail, size;
} label;

typedef struct {
    ct_buffer entries, nodes;
    uint64_t new_positions;
} merged_shelf;

typedef struct {
    ct_reader old_reader, reader;
    ct_buffer old_entries, visits, spare;
    ct_sum sum;
} merger;

typedef struct {
    const ct_shelves *shelves;
    const ct_store *old, *store;
    merger *mergers;
    unsigned round_start, round_end;
    atomic_uint next_shelf;
    merged_shelf merged[CT_SHELVES]; /* from the round's start */
} job;

static void add_entry(merged_shelf *out, uint32_t tail, uint32_t game) {
    const ct_entry entry = ct_entry_of(tail, game);
    ct_buffer_add(&out->entries, &entry, sizeof entry);
}

static ct_status add_sum(ct_sum *sum, merged_shelf *out, ct_error *error) {
    const size_t start = out->nodes.size;
    ct_buffer_extend(&out->nodes, sizeof(label));
    CT_TRY(ct_sum_write(sum, &out->nodes, error));
    const label head = {(uint32_t)sum->slot, (uint32_t)(out->nodes.size - start - sizeof head)};
    memcpy((char *)out->nodes.data + start, &head, sizeof head);
    add_entry(out, head.tail, CT_SUMMED);
    return CT_OK;
}

static void sort_by_game(ct_visit *visits, size_t count) {
    for (size_t i = 1; i < count; i++)
        for (size_t at = i; at && visits[at].game < visits[at - 1].game; at--) {
            const ct_visit later = visits[at - 1];
            visits[at - 1] = visits[at];
            visits[at] = later;
        }
}

/* Only by playing the games can it be known how many positions share the slot. */
static ct_status merge_slot(merger *self, ct_slot slot, ct_entries old, ct_visit *visits,
                            size_t count, merged_shelf *out, ct_error *error) {
    const bool summed =
        old.count + count >= CT_SUM_FROM || (old.count && (uint32_t)old.at[0].entry == CT_SUMMED);
    if (count || summed) {
        CT_TRY(ct_sum_load(&self->sum, &self->old_reader, slot, old, error));
        const size_t known = self->sum.count;
        for (size_t i = 0; i < count; i++)
            CT_TRY(ct_sum_add_game(&self->sum, &self->reader, visits[i].game, visits[i].first,
                                   visits[i].last, error));
        out->new_positions += self->sum.count - known;
    }
    if (summed)
        return add_sum(&self->sum, out, error);
    ct_buffer_add(&out->entries, old.at, old.count * sizeof(ct_entry));
    sort_by_game(visits, count);
    for (size_t i = 0; i < count; i++)
        add_entry(out, visits[i].tail, visits[i].game);
    return CT_OK;
}

static ct_status merge_shelf(merger *self, const job *work, unsigned shelf, merged_shelf *out,
                             ct_error *error) {
    out->entries.size = out->nodes.size = out->new_positions = self->old_entries.size = 0;
    CT_TRY(ct_gather(work->shelves, shelf, &self->visits, &self->spare, error));
    if (!ct_buffer_reserve(&self->old_entries, 0))
        return CT_OUT_OF_MEMORY(error);
    if (work->old)
        CT_TRY(ct_read_shelf(&self->old_reader, shelf, &self->old_entries, error));
    const ct_stored_entry *old = self->old_entries.data,
                          *old_end = old + CT_ITEMS(self->old_entries, ct_entry);
    ct_visit *visit = self->visits.data, *end = visit + CT_ITEMS(self->visits, ct_visit);
    while (old < old_end || visit < end) {
        const bool old_is_next = visit == end || (old < old_end && old->entry >> 32 < visit->tail);
        const uint32_t tail = old_is_next ? (uint32_t)(old->entry >> 32) : visit->tail;
        ct_entries known = {old, 0};
        ct_visit *first = visit;
        for (; old < old_end && old->entry >> 32 == tail; old++)
            known.count++;
        while (visit < end && visit->tail == tail)
            visit++;
        if (!known.count && visit == first + 1 && first->first == first->last) {
            add_entry(out, tail, first->game);
            out->new_positions++;
            continue;
        }
        CT_TRY(merge_slot(self, (ct_slot)shelf << 32 | tail, known, first, (size_t)(visit - first),
                          out, error));
    }
    return ct_buffer_check(&out->entries, error);
}

static ct_status run_merger(void *context, const ct_worker *worker, ct_error *error) {
    job *work = context;
    merger *self = &work->mergers[worker->index];
    ct_status status = ct_reader_open(&self->reader, work->store, error);
    if (status == CT_OK && work->old)
        status = ct_reader_open(&self->old_reader, work->old, error);
    for (unsigned shelf;
         status == CT_OK && (shelf = atomic_fetch_add(&work->next_shelf, 1)) < work->round_end;) {
        merged_shelf *place = &work->merged[shelf - work->round_start], out = *place;
        status = merge_shelf(self, work, shelf, &out, error);
        *place = out; /* worked on apart, because its neighbour is another thread's */
    }
    ct_reader_close(&self->reader);
    ct_reader_close(&self->old_reader);
    return status;
}

static ct_status write_shelf(ct_draft *draft, unsigned shelf, const merged_shelf *merged,
                             ct_error *error) {
    const ct_entry *entries = merged->entries.data;
    const size_t count = CT_ITEMS(merged->entries, ct_entry);
    for (size_t start = 0, end; start < count; start = end) {
        end = count - start < ENTRIES_IN_RUN ? count : start + ENTRIES_IN_RUN;
        while (end < count && entries[end] >> 32 == entries[end - 1] >> 32)
            end--;
        const ct_slot_key key = ct_key_of_slot((ct_slot)shelf << 32 | entries[end - 1] >> 32);
        CT_TRY(ct_draft_put(draft, CT_INDEX, &key, sizeof key, entries + start,
                            (end - start) * sizeof *entries, error));
    }
    label head;
    for (size_t at = 0; at < merged->nodes.size; at += sizeof head + head.size) {
        const char *bytes = (const char *)merged->nodes.data + at;
        memcpy(&head, bytes, sizeof head);
        const ct_slot_key key = ct_key_of_slot((ct_slot)shelf << 32 | head.tail);
        CT_TRY(
            ct_draft_put(draft, CT_NODES, &key, sizeof key, bytes + sizeof head, head.size, error));
    }
    draft->store.facts.positions += merged->new_positions;
    return CT_OK;
}

static ct_status run_rounds(job *work, ct_draft *draft, unsigned threads, unsigned round,
                            ct_progress progress, ct_error *error) {
    for (unsigned start = 0; start < CT_SHELVES; start += round) {
        work->round_start = start;
        work->round_end = start + round < CT_SHELVES ? start + round : CT_SHELVES;
        atomic_store(&work->next_shelf, start);
        CT_TRY(ct_run_workers(threads, run_merger, work, error));
        for (unsigned shelf = start; shelf < work->round_end; shelf++)
            CT_TRY(write_shelf(draft, shelf, &work->merged[shelf - start], error));
        CT_TRY(ct_draft_flush(draft, error));
        if (progress.report)
            progress.report(progress.context, (double)work->round_end / CT_SHELVES);
    }
    return CT_OK;
}

static double memory_needed(const job *work, unsigned threads, unsigned round) {
    const double old_shelf = work->old ? (double)work->old->file.st_size / CT_SHELVES : 0;
    double largest = 0;
    for (unsigned shelf = 0; shelf < CT_SHELVES; shelf++)
        if ((double)work->shelves->visits[shelf] > largest)
            largest = (double)work->shelves->visits[shelf];
    const double usual_shelf = (double)work->shelves->file_size / CT_SHELVES;
    return 4 * CT_DRAFT_BATCH + threads * (2 * largest * sizeof(ct_visit) + old_shelf) +
           round * (usual_shelf + old_shelf);
}

ct_status ct_merge(const ct_shelves *shelves, const ct_store *old, ct_draft *draft,
                   const ct_resources *resources, ct_progress progress, ct_error *error) {
    job work = {.shelves = shelves, .old = old, .store = &draft->store};
    unsigned threads = resources->threads, round = SHELVES_TO_A_THREAD * threads;
    while (round > 1 && memory_needed(&work, threads, round) > (double)resources->memory)
        threads = --round < threads ? round : threads;
    CT_TRY(
        ct_require_memory(resources, memory_needed(&work, threads, round), "this import", error));
    work.mergers = calloc(threads, sizeof *work.mergers);
    if (!work.mergers)
        return CT_OUT_OF_MEMORY(error);
    draft->store.facts.positions = old ? old->facts.positions : 0;
    const ct_status status = run_rounds(&work, draft, threads, round, progress, error);
    for (merger *each = work.mergers; each < work.mergers + threads; each++) {
        ct_buffer_free(&each->old_entries);
        ct_buffer_free(&each->visits);
        ct_buffer_free(&each->spare);
        ct_sum_free(&each->sum);
    }
    for (unsigned i = 0; i < CT_SHELVES; i++) {
        ct_buffer_free(&work.merged[i].entries);
        ct_buffer_free(&work.merged[i].nodes);
    }
    free(work.mergers);
    return status;
}
