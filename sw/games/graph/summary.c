#include "games/graph/summary.h"

#include "sources/replay.h"

#include <stdlib.h>

typedef struct {
    ct_board board;
    ct_score score;
    ct_buffer lists[CT_LISTS];
} tally;

/* One arrival of a game in the slot. */
typedef struct {
    ct_board board, before;
    ct_move arrival, departure;
    unsigned ply;
} visit;

static const size_t item_sizes[CT_LISTS] = {sizeof(ct_forward_move), sizeof(ct_back_move),
                                            sizeof(ct_path), sizeof(ct_top_game)};

bool ct_take_summary(MDB_val *bytes, ct_summary *summary) {
    if (bytes->mv_size < sizeof summary->head)
        return false;
    memcpy(&summary->head, bytes->mv_data, sizeof summary->head);
    const void *lists[CT_LISTS];
    size_t size = sizeof summary->head;
    for (int list = 0; list < CT_LISTS; list++) {
        lists[list] = (const char *)bytes->mv_data + size;
        size += summary->head.lengths[list] * item_sizes[list];
        if (size > bytes->mv_size)
            return false;
    }
    *summary = (ct_summary){summary->head, lists[CT_FORWARD], lists[CT_BACK], lists[CT_PATHS],
                            lists[CT_TOP]};
    *bytes = (MDB_val){bytes->mv_size - size, (char *)bytes->mv_data + size};
    return true;
}

void ct_totals_start(ct_slot_totals *totals, ct_slot slot) {
    totals->slot = slot;
    totals->count = 0;
    totals->last_game = NULL;
}

static tally *tally_of(ct_slot_totals *totals, const ct_board *board) {
    for (size_t i = 0; i < totals->count; i++)
        if (ct_same_board(&((tally *)totals->tallies.data)[i].board, board))
            return (tally *)totals->tallies.data + i;
    if (totals->count == CT_ITEMS(totals->tallies, tally))
        ct_buffer_add(&totals->tallies, &(tally){0}, sizeof(tally));
    if (totals->tallies.failed)
        return NULL;
    tally *fresh = (tally *)totals->tallies.data + totals->count++;
    fresh->board = *board;
    fresh->score = (ct_score){0};
    for (int list = 0; list < CT_LISTS; list++)
        fresh->lists[list].size = 0;
    return fresh;
}

static ct_status add_summary(ct_slot_totals *totals, const ct_summary *summary, ct_error *error) {
    tally *into = tally_of(totals, &summary->head.board);
    if (!into)
        return CT_OUT_OF_MEMORY(error);
    into->score = summary->head.score;
    const void *lists[CT_LISTS] = {summary->forward, summary->back, summary->paths, summary->top};
    for (int list = 0; list < CT_LISTS; list++)
        ct_buffer_add(&into->lists[list], lists[list],
                      summary->head.lengths[list] * item_sizes[list]);
    return CT_OK;
}

/* The item that starts with these bytes. A new one is otherwise zero. NULL if memory has run out.
 */
static inline void *item_for(ct_buffer *list, size_t item_size, const void *key, size_t key_size) {
    for (size_t at = 0; at < list->size; at += item_size)
        if (!memcmp((char *)list->data + at, key, key_size))
            return (char *)list->data + at;
    void *item = ct_buffer_extend(list, item_size);
    return item ? memcpy(memset(item, 0, item_size), key, key_size) : NULL;
}

static void add_result(ct_score *score, const ct_record *record) {
    score->games++;
    if (record->result != CT_UNFINISHED)
        score->results[record->result]++;
}

static void add_forward(tally *into, const visit *here, const ct_record *record) {
    ct_forward_move *forward =
        item_for(&into->lists[CT_FORWARD], sizeof *forward, &here->departure, sizeof(ct_move));
    if (!forward)
        return;
    add_result(&forward->score, record);
    forward->rated += record->elo[here->board.side] != 0;
    forward->elo_sum += record->elo[here->board.side];
}

static void add_back(tally *into, const visit *here) {
    const ct_back_move key = {here->before, here->arrival, 0};
    ct_back_move *back =
        item_for(&into->lists[CT_BACK], sizeof key, &key, offsetof(ct_back_move, games));
    if (back)
        back->games++;
}

/* `start_hash` tells apart games that were set up differently. */
static void add_path(tally *into, unsigned plies, uint64_t start_hash, uint32_t game,
                     const ct_record *record) {
    const uint64_t hash = ct_hash_bytes(record->moves, plies * sizeof(ct_move), start_hash);
    ct_path *path = item_for(&into->lists[CT_PATHS], sizeof *path, &hash, sizeof hash);
    if (path)
        *path = (ct_path){hash, path->games + 1,
                          path->games && path->game < game ? path->game : game, (uint16_t)plies};
}

static bool ranks_before(const ct_top_game *a, const ct_top_game *b) {
    return a->elo_sum != b->elo_sum ? a->elo_sum > b->elo_sum : a->game < b->game;
}

static void add_top_game(ct_buffer *list, ct_top_game entry) {
    size_t at = CT_ITEMS(*list, ct_top_game);
    if (at < CT_TOP_GAMES && !ct_buffer_extend(list, sizeof entry))
        return;
    ct_top_game *top = list->data;
    for (; at && ranks_before(&entry, &top[at - 1]); at--)
        if (at < CT_TOP_GAMES)
            top[at] = top[at - 1];
    if (at < CT_TOP_GAMES)
        top[at] = entry;
}

/* A game counts once in a position, and once for each distinct move into it or out of it. */
static void add_visit(tally *into, const visit *visits, const visit *here, uint64_t start_hash,
                      uint32_t game, const ct_record *record) {
    bool first = true, new_departure = here->departure, new_arrival = here->arrival;
    for (const visit *earlier = visits; earlier < here; earlier++) {
        if (!ct_same_board(&earlier->board, &here->board))
            continue;
        first = false;
        new_departure &= earlier->departure != here->departure;
        new_arrival &=
            earlier->arrival != here->arrival || !ct_same_board(&earlier->before, &here->before);
    }
    if (first) {
        add_result(&into->score, record);
        add_path(into, here->ply, start_hash, game, record);
        const uint16_t elo_sum = (uint16_t)(record->elo[CT_WHITE] + record->elo[CT_BLACK]);
        add_top_game(&into->lists[CT_TOP], (ct_top_game){game, elo_sum, here->departure});
    }
    if (new_departure)
        add_forward(into, here, record);
    if (new_arrival)
        add_back(into, here);
}

/* Most games in a slot come by the same moves as the one before, and need no replay. */
static void replay_start(ct_slot_totals *totals, const ct_record *record, unsigned plies,
                         ct_position *position) {
    const bool usual = !*ct_record_fen(record);
    if (usual && totals->last_game && totals->last_plies == plies &&
        !memcmp(totals->last_game->moves, record->moves, plies * sizeof(ct_move))) {
        *position = totals->last_position;
        return;
    }
    for (unsigned ply = 0; ply < plies; ply++)
        ct_replay(position, record->moves[ply]);
    totals->last_game = usual ? record : NULL;
    totals->last_plies = plies;
    totals->last_position = *position;
}

CT_HOT_LOOP static void find_visits(ct_slot_totals *totals, const ct_opening *opening,
                                    unsigned first, unsigned last) {
    const ct_record *record = opening->record;
    const unsigned plies = opening->plies;
    ct_position position = opening->start;
    visit here = {.ply = first ? first - 1 : 0};
    totals->visits.size = 0;
    replay_start(totals, record, here.ply, &position);
    for (;; here.ply++) {
        here.board = ct_board_of(&position);
        here.departure = here.ply < plies ? record->moves[here.ply] : CT_NO_MOVE;
        if (here.ply >= first && ct_slot_of(&here.board) == totals->slot)
            ct_buffer_add(&totals->visits, &here, sizeof here);
        if (here.ply >= last || here.ply >= plies)
            return;
        here.before = here.board;
        here.arrival = here.departure;
        ct_replay(&position, here.departure);
    }
}

ct_status ct_totals_add_game(ct_slot_totals *totals, ct_store_reader *reader, uint32_t game,
                             unsigned first, unsigned last, ct_error *error) {
    ct_opening opening;
    CT_TRY(ct_read_opening(reader, game, &opening, error));
    uint64_t start_hash = 0;
    if (*ct_record_fen(opening.record)) {
        ct_position usual;
        ct_start_position(&usual);
        const ct_board board = ct_board_of(&opening.start);
        if (!ct_position_equal(&opening.start, &usual))
            start_hash = ct_hash_bytes(&board, sizeof board, 0);
    }
    find_visits(totals, &opening, first, last);
    const visit *visits = totals->visits.data;
    for (size_t i = 0; i < CT_ITEMS(totals->visits, visit); i++) {
        tally *into = tally_of(totals, &visits[i].board);
        if (!into)
            return CT_OUT_OF_MEMORY(error);
        add_visit(into, visits, &visits[i], start_hash, game, opening.record);
    }
    return ct_buffer_check(&totals->visits, error);
}

ct_status ct_totals_load(ct_slot_totals *totals, ct_store_reader *reader, ct_slot slot,
                         ct_entries entries, ct_error *error) {
    ct_totals_start(totals, slot);
    if (!ct_is_summed(entries)) {
        for (size_t i = 0; i < entries.count; i++)
            CT_TRY(ct_totals_add_game(totals, reader, (uint32_t)entries.at[i].entry, 0,
                                      CT_MAX_PLIES, error));
        return CT_OK;
    }
    MDB_val bytes;
    CT_TRY(ct_read_summaries(reader, slot, &bytes, error));
    for (ct_summary summary; ct_take_summary(&bytes, &summary);)
        CT_TRY(add_summary(totals, &summary, error));
    return bytes.mv_size ? ct_store_fault(reader->store, MDB_CORRUPTED, error) : CT_OK;
}

static int larger_first(uint32_t a, uint32_t b) {
    return (a < b) - (a > b);
}

static int compare_forward(const void *left, const void *right) {
    const ct_forward_move *a = left, *b = right;
    return a->score.games != b->score.games ? larger_first(a->score.games, b->score.games)
                                            : a->move - b->move;
}

static int compare_back(const void *left, const void *right) {
    const ct_back_move *a = left, *b = right;
    return a->games != b->games ? larger_first(a->games, b->games) : memcmp(a, b, sizeof *a);
}

static int compare_paths(const void *left, const void *right) {
    const ct_path *a = left, *b = right;
    return a->games != b->games ? larger_first(a->games, b->games) : larger_first(b->game, a->game);
}

static int compare_tallies(const void *a, const void *b) {
    return memcmp(a, b, sizeof(ct_board));
}

ct_status ct_totals_write(ct_slot_totals *totals, ct_buffer *out, ct_error *error) {
    static int (*const orders[CT_LISTS])(const void *, const void *) = {
        compare_forward, compare_back, compare_paths, NULL};
    if (totals->count > 1)
        qsort(totals->tallies.data, totals->count, sizeof(tally), compare_tallies);
    for (size_t i = 0; i < totals->count; i++) {
        tally *each = (tally *)totals->tallies.data + i;
        ct_summary_head head = {.board = each->board, .score = each->score};
        for (int list = 0; list < CT_LISTS; list++)
            head.lengths[list] = (uint32_t)(each->lists[list].size / item_sizes[list]);
        ct_buffer_add(out, &head, sizeof head);
        for (int list = 0; list < CT_LISTS; list++) {
            CT_TRY(ct_buffer_check(&each->lists[list], error));
            if (orders[list] && head.lengths[list] > 1)
                qsort(each->lists[list].data, head.lengths[list], item_sizes[list], orders[list]);
            ct_buffer_add(out, each->lists[list].data, each->lists[list].size);
        }
    }
    return ct_buffer_check(out, error);
}

void ct_totals_free(ct_slot_totals *totals) {
    for (size_t i = 0; i < CT_ITEMS(totals->tallies, tally); i++)
        for (int list = 0; list < CT_LISTS; list++)
            ct_buffer_free(&((tally *)totals->tallies.data)[i].lists[list]);
    ct_buffer_free(&totals->tallies);
    ct_buffer_free(&totals->visits);
}
