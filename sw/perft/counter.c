#include "perft/counter.h"

#include "chess/movegen.h"
#include "perft/stats.h"

/* Below these depths, counting again is cheaper than asking the table. */
enum { LEAST_HASHED_DEPTH = 3, LEAST_HASHED_DEPTH_MOVE_BY_MOVE = 2 };

ct_status ct_perft_counter_open(ct_perft_counter *counter, const ct_perft_options *options,
                                ct_error *error) {
    *counter = (ct_perft_counter){.bulk = !options->no_bulk, .stats = options->stats};
    if (ct_backend_is_software(&options->backend))
        return ct_simd_path_find(options->simd, &counter->simd, error);
    return ct_backend_open(&options->backend, &counter->chip, error);
}

ct_board_figures ct_perft_counter_close(ct_perft_counter *counter) {
    const ct_board_figures figures = ct_backend_figures(counter->chip);
    ct_backend_close(counter->chip);
    counter->chip = NULL;
    return figures;
}

ct_status ct_perft_counter_list(const ct_perft_counter *counter, const ct_position *position,
                                ct_move_list *list, ct_error *error) {
    if (!counter->chip) {
        ct_legal_moves(position, list);
        return CT_OK;
    }
    CT_TRY(ct_backend_load(counter->chip, position, error));
    return ct_backend_list(counter->chip, CT_NO_MOVE, list, error);
}

ct_status ct_perft_counter_play(const ct_perft_counter *counter, const ct_position *position,
                                ct_move move, ct_position *child, ct_error *error) {
    if (!counter->chip) {
        *child = *position;
        ct_play(child, move);
        return CT_OK;
    }
    ct_undo undo;
    CT_TRY(ct_backend_load(counter->chip, position, error));
    CT_TRY(ct_backend_make(counter->chip, move, &undo, error));
    return ct_backend_read(counter->chip, child, error);
}

static ct_status count_plainly(const ct_perft_counter *counter, const ct_position *position,
                               unsigned depth, ct_perft_counts *counts, ct_error *error) {
    if (counter->chip) {
        CT_TRY(ct_backend_load(counter->chip, position, error));
        if (counter->stats && depth)
            return ct_backend_stats(counter->chip, depth, counts, error);
        return ct_backend_perft(counter->chip, depth, counter->bulk, &counts->nodes, error);
    }
    if (counter->stats && depth)
        ct_software_stats(position, depth, counts);
    else if (counter->bulk)
        counts->nodes = counter->simd.count(position, depth);
    else
        counts->nodes = ct_count_leaves(position, depth, false);
    return CT_OK;
}

static unsigned least_hashed_depth(const ct_perft_counter *counter) {
    const bool move_by_move = !counter->chip && (counter->stats || !counter->bulk);
    return move_by_move ? LEAST_HASHED_DEPTH_MOVE_BY_MOVE : LEAST_HASHED_DEPTH;
}

static int fields_of(const ct_perft_counter *counter) {
    return counter->stats ? CT_PERFT_FIELDS : 1;
}

static ct_status count_and_store(const ct_perft_counter *counter, const ct_position *position,
                                 unsigned depth, ct_count_key key, ct_perft_tally *tally,
                                 ct_error *error);

/* All the children's buckets are on their way from memory before the first is needed. */
static ct_status sum_children(const ct_perft_counter *counter, const ct_position *position,
                              unsigned depth, ct_perft_tally *sum, ct_error *error) {
    ct_move_list list;
    ct_count_key keys[CT_MAX_MOVES];
    ct_position child;
    if (counter->chip)
        CT_TRY(ct_perft_counter_list(counter, position, &list, error));
    else
        ct_generate(position, &list);
    const unsigned children = list.count;
    for (unsigned i = 0; i < children; i++) {
        CT_TRY(ct_perft_counter_play(counter, position, list.moves[i], &child, error));
        keys[i] = ct_count_key_of(&child, depth - 1);
    }
    ct_count_hash_prefetch(&counter->table, keys, children);
    for (unsigned i = 0; i < children; i++) {
        ct_perft_tally part = {0};
        if (!ct_count_hash_find(&counter->table, keys[i], fields_of(counter), part.fields)) {
            CT_TRY(ct_perft_counter_play(counter, position, list.moves[i], &child, error));
            CT_TRY(count_and_store(counter, &child, depth - 1, keys[i], &part, error));
        }
        CT_TRY(ct_perft_add(sum, &part, error));
    }
    return CT_OK;
}

static ct_status count_and_store(const ct_perft_counter *counter, const ct_position *position,
                                 unsigned depth, ct_count_key key, ct_perft_tally *tally,
                                 ct_error *error) {
    *tally = (ct_perft_tally){0};
    if (depth == least_hashed_depth(counter))
        CT_TRY(count_plainly(counter, position, depth, &tally->named, error));
    else
        CT_TRY(sum_children(counter, position, depth, tally, error));
    ct_count_hash_store(&counter->table, key, depth, fields_of(counter), tally->fields);
    return CT_OK;
}

ct_status ct_perft_counter_count(const ct_perft_counter *counter, const ct_position *position,
                                 unsigned depth, ct_perft_tally *tally, ct_error *error) {
    *tally = (ct_perft_tally){0};
    if (!counter->table.buckets || depth < least_hashed_depth(counter))
        return count_plainly(counter, position, depth, &tally->named, error);
    const ct_count_key key = ct_count_key_of(position, depth);
    if (ct_count_hash_find(&counter->table, key, fields_of(counter), tally->fields))
        return CT_OK;
    return count_and_store(counter, position, depth, key, tally, error);
}
