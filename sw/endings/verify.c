/* Checks a table against a backend, which supplies every move and every position after one. Since
 * distances must fall to a mate or a conversion, values that agree everywhere are the true ones,
 * provided that the tables after the conversions are. */
#include "base/error.h"
#include "base/workers.h"
#include "chess/notation.h"
#include "endings/folder.h"
#include "endings/scores.h"
#include "registry/registry.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

typedef struct {
    const ct_endings *endings;
    const ct_tablebase *table;
    const ct_backend_spec *spec;
    atomic_uint_fast64_t next_slice[CT_LAYERS], positions, moves;
    pthread_mutex_t lock;
    ct_board_figures board;
} job;

typedef struct {
    const ct_loaded_tables *loaded;
    ct_backend *backend;
    ct_score_reader *reader;
    ct_ending_checked checked;
} checker;

static ct_status differ(const ct_position *position, const char *how, ct_error *error) {
    char fen[CT_FEN_SIZE];
    return CT_FAIL(error, CT_DIFFERENCE, "%s: %s", ct_epd_write(position, fen), how);
}

/* A faulty chip may make anything of a move, and only what the tables hold can be looked up. */
static bool is_in_tables(const ct_loaded_tables *loaded, const ct_position *before,
                         const ct_position *after) {
    if (!ct_men(after, CT_WHITE, CT_KING) || !ct_men(after, CT_BLACK, CT_KING) ||
        after->side != !before->side || (after->kinds[CT_PAWN] & (CT_RANK_1 | CT_RANK_8)))
        return false;
    if (ct_fits_a_table(after)) {
        const ct_table_men pair = ct_table_men_of(after);
        const ct_tablebase *table = &loaded->tables[ct_men_material(&pair)];
        return table->outcomes && ct_men_address(table, &pair).slice < table->count;
    }
    if (ct_fits_a_table(before))
        return false;
    if (!ct_converted(before, after))
        return !ct_pieces(after);
    ct_placement pawns = ct_placement_of(after);
    pawns.colours[before->side] &= ~(ct_pieces(after) & ct_home_rank(after->side));
    size_t slice;
    return !ct_pieces(&pawns) && ct_count_squares(ct_pieces(after)) <= 1 &&
           (ct_fits_a_table(&pawns) ||
            ct_structures_find(&loaded->tables[CT_STRUCTURES], after, &slice));
}

static ct_status score_by_moves(checker *self, const ct_position *position, ct_score *score,
                                ct_error *error);

static ct_status score_move(checker *self, const ct_position *position, ct_move move,
                            ct_score *score, ct_error *error) {
    ct_undo undo;
    ct_position after;
    CT_TRY(ct_backend_make(self->backend, move, &undo, error));
    CT_TRY(ct_backend_read(self->backend, &after, error));
    ct_score reached = CT_ILLEGAL;
    if (is_in_tables(self->loaded, position, &after))
        reached = ct_read_score(self->reader, &after);
    if (reached == CT_ILLEGAL)
        return differ(position, "a move leads to a position that no table holds as legal", error);
    if (after.en_passant != CT_NO_SQUARE && ct_converted(position, &after))
        CT_TRY(score_by_moves(self, &after, &reached, error));
    *score = ct_score_before(reached, ct_converted(position, &after));
    return ct_backend_unmake(self->backend, undo, error);
}

/* The position is on the backend's board. */
static ct_status score_by_moves(checker *self, const ct_position *position, ct_score *score,
                                ct_error *error) {
    ct_move_list list;
    CT_TRY(ct_backend_list(self->backend, CT_NO_MOVE, &list, error));
    *score = CT_MATED;
    if (!list.count) {
        ct_board_status board;
        CT_TRY(ct_backend_status(self->backend, &board, error));
        *score = board.check ? CT_MATED : 0;
    }
    for (unsigned i = 0; i < list.count; i++) {
        ct_score worth;
        CT_TRY(score_move(self, position, list.moves[i], &worth, error));
        *score = MAX(*score, worth);
    }
    self->checked.moves += list.count;
    return CT_OK;
}

static const char *describe(ct_score score, char text[32]) {
    snprintf(text, 32, "a %s in %u", score > 0 ? "win" : "loss", ct_score_distance(score));
    return score ? text : "a draw";
}

static ct_status check_position(checker *self, const ct_placement *placement, int white_king,
                                int black_king, ct_error *error) {
    const ct_score stored = ct_read_score_at(self->reader, placement, white_king, black_king);
    const ct_position position = ct_placement_with_kings(placement, white_king, black_king);
    const bool apart = white_king != black_king &&
                       !(ct_occupied(placement) & (ct_bit(white_king) | ct_bit(black_king)));
    const bool legal = apart && ct_position_validate(&position, NULL) == CT_OK;
    if (!legal && stored != CT_ILLEGAL)
        return differ(apart ? &position : placement, "the table holds an illegal position", error);
    if (!legal)
        return CT_OK;
    if (stored == CT_ILLEGAL)
        return differ(&position, "the table lacks this position", error);

    ct_score found;
    CT_TRY(ct_backend_load(self->backend, &position, error));
    CT_TRY(score_by_moves(self, &position, &found, error));
    self->checked.positions++;
    if (found == stored)
        return CT_OK;
    char how[128], texts[2][32];
    snprintf(how, sizeof how, "the table has %s, but the moves give %s", describe(stored, texts[0]),
             describe(found, texts[1]));
    return differ(&position, how, error);
}

static ct_status check_slice(checker *self, ct_placement placement, ct_error *error) {
    CT_TRY(ct_score_reader_focus(self->reader, &placement, error));
    for (placement.side = CT_WHITE; placement.side <= CT_BLACK; placement.side++)
        for (int kings = 0; kings < 64 * 64; kings++)
            CT_TRY(check_position(self, &placement, kings / 64, kings % 64, error));
    return CT_OK;
}

static ct_status check_layer(job *work, checker *self, ct_layer layer, const ct_worker *worker,
                             ct_error *error) {
    const ct_tablebase *table = work->table;
    CT_TRY(ct_score_reader_open(self->loaded, layer, &self->reader, error));
    ct_status status = CT_OK;
    while (status == CT_OK && !*worker->abandoned) {
        const size_t slice = work->next_slice[layer]++;
        if (slice >= table->count)
            break;
        status = check_slice(self, table->placements[slice], error);
        if (worker->index == 0)
            ct_endings_report(work->endings,
                              (layer + (double)(slice + 1) / (double)table->count) / table->layers);
    }
    free(self->reader);
    return status;
}

static ct_status run_checker(void *context, const ct_worker *worker, ct_error *error) {
    job *work = context;
    checker self = {.loaded = &work->endings->loaded};
    CT_TRY(ct_backend_open(work->spec, &self.backend, error));
    ct_status status = CT_OK;
    for (ct_layer layer = 0; status == CT_OK && layer < work->table->layers; layer++)
        status = check_layer(work, &self, layer, worker, error);
    pthread_mutex_lock(&work->lock);
    ct_board_figures_add(&work->board, ct_backend_figures(self.backend));
    pthread_mutex_unlock(&work->lock);
    ct_backend_close(self.backend);
    work->positions += self.checked.positions;
    work->moves += self.checked.moves;
    return status;
}

static uint64_t count_unknown(const ct_tablebase *table) {
    uint64_t count = 0;
    for (size_t slice = 0; slice < table->count; slice++)
        for (int side = CT_WHITE; side <= CT_BLACK; side++)
            for (int row = 0; row < 64; row++)
                count += ct_count_squares(ct_differences_in_row(
                    ct_tablebase_outcome(table, CT_FOR_WHITE, slice, side),
                    ct_tablebase_outcome(table, CT_FOR_BLACK, slice, side), row));
    return count;
}

ct_status ct_ending_verify(ct_endings *endings, const ct_position *position,
                           const ct_backend_spec *backend, unsigned threads,
                           ct_ending_checked *checked, ct_error *error) {
    *checked = (ct_ending_checked){0};
    CT_TRY(ct_backend_check_trusted(backend, threads, error));
    CT_TRY(ct_endings_require(endings, position, CT_NEXT_TABLES, error));
    job work = {.endings = endings,
                .table = ct_endings_table(endings, position),
                .spec = backend,
                .lock = PTHREAD_MUTEX_INITIALIZER};
    const ct_status status = ct_run_workers(threads, run_checker, &work, error);
    *checked =
        (ct_ending_checked){work.positions / work.table->layers, work.moves / work.table->layers,
                            count_unknown(work.table), work.board};
    return status;
}
