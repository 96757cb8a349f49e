#include "games/graph/find.h"

#include <math.h>

ct_status ct_finder_open(ct_finder *finder, const ct_store *store, ct_error *error) {
    *finder = (ct_finder){0};
    return ct_reader_open(&finder->reader, store, error);
}

void ct_finder_close(ct_finder *finder) {
    ct_reader_close(&finder->reader);
    ct_sum_free(&finder->sum);
    ct_buffer_free(&finder->made);
}

static bool is_summed(ct_entries entries) {
    return entries.count && (uint32_t)entries.at[0].entry == CT_SUMMED;
}

static ct_status nodes_of(ct_finder *finder, ct_slot slot, ct_entries entries, MDB_val *nodes,
                          ct_error *error) {
    if (is_summed(entries))
        return ct_read_nodes(&finder->reader, slot, nodes, error);
    finder->made.size = 0;
    CT_TRY(ct_sum_load(&finder->sum, &finder->reader, slot, entries, error));
    CT_TRY(ct_sum_write(&finder->sum, &finder->made, error));
    *nodes = (MDB_val){finder->made.size, finder->made.data};
    return CT_OK;
}

ct_status ct_find(ct_finder *finder, const ct_position *position, ct_node *node, ct_error *error) {
    const ct_board board = ct_board_of(position);
    const ct_slot slot = ct_slot_of(&board);
    ct_entries entries;
    MDB_val nodes;
    CT_TRY(ct_read_slots(&finder->reader, &slot, 1, &entries, error));
    CT_TRY(nodes_of(finder, slot, entries, &nodes, error));
    while (ct_take_node(&nodes, node))
        if (ct_same_board(&node->head.board, &board))
            return CT_OK;
    *node = (ct_node){.head.board = board};
    return nodes.mv_size ? ct_store_fault(finder->reader.store, MDB_CORRUPTED, error) : CT_OK;
}

typedef struct {
    ct_finder finder;
    ct_buffer entries;
    unsigned min_games;
    ct_node_visitor *visit;
    void *context;
} tour;

static ct_status visit_shelf(tour *self, unsigned shelf, ct_error *error) {
    self->entries.size = 0;
    CT_TRY(ct_read_shelf(&self->finder.reader, shelf, &self->entries, error));
    const ct_stored_entry *all = self->entries.data;
    for (size_t at = 0, count = CT_ITEMS(self->entries, ct_entry); at < count;) {
        const uint64_t tail = all[at].entry >> 32;
        ct_entries entries = {all + at, 0};
        for (; at < count && all[at].entry >> 32 == tail; at++)
            entries.count++;
        if (entries.count < self->min_games && !is_summed(entries))
            continue;
        MDB_val nodes;
        CT_TRY(nodes_of(&self->finder, (ct_slot)shelf << 32 | tail, entries, &nodes, error));
        for (ct_node node; ct_take_node(&nodes, &node);)
            if (node.head.score.games >= self->min_games)
                CT_TRY(self->visit(self->context, &node, error));
    }
    return CT_OK;
}

ct_status ct_visit_nodes(const ct_store *store, unsigned min_games, ct_node_visitor *visit,
                         void *context, ct_progress progress, ct_error *error) {
    tour self = {.min_games = min_games, .visit = visit, .context = context};
    ct_status status = ct_finder_open(&self.finder, store, error);
    for (unsigned shelf = 0; shelf < CT_SHELVES && status == CT_OK; shelf++) {
        status = visit_shelf(&self, shelf, error);
        if (progress.report)
            progress.report(progress.context, (shelf + 1.0) / CT_SHELVES);
    }
    ct_finder_close(&self.finder);
    ct_buffer_free(&self.entries);
    return status;
}

static double share_of_results(const ct_score *score, double games) {
    const double finished = (double)score->results[CT_WHITE_WINS] + score->results[CT_DRAWN] +
                            score->results[CT_BLACK_WINS];
    return finished > 0 ? games / finished : 0;
}

double ct_balance(const ct_score *score) {
    return share_of_results(score,
                            (double)score->results[CT_WHITE_WINS] - score->results[CT_BLACK_WINS]);
}

double ct_draw_rate(const ct_score *score) {
    return share_of_results(score, score->results[CT_DRAWN]);
}

double ct_entropy(const ct_node *node) {
    double total = 0, entropy = 0;
    for (uint32_t i = 0; i < node->head.lengths[CT_FORWARD]; i++)
        total += node->forward[i].score.games;
    for (uint32_t i = 0; i < node->head.lengths[CT_FORWARD]; i++) {
        const double games = node->forward[i].score.games;
        entropy += games / total * log2(total / games);
    }
    return entropy;
}

unsigned ct_average_elo(const ct_forward_move *move) {
    return move->rated ? (unsigned)((move->elo_sum + move->rated / 2) / move->rated) : 0;
}
