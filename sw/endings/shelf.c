#include "endings/shelf.h"

#include <stdlib.h>

/* What the replies to a promotion achieve, for the side that replies. */
static void add_replies(ct_choices *choices, const ct_matrix *replies, ct_result result) {
    if (result >= CT_DRAW)
        ct_matrix_add(&choices->safe, replies);
    if (result == CT_WIN)
        ct_matrix_add(&choices->winning, replies);
}

/* The positions in which a step is legal and the man cannot be taken where it lands. */
static void safe_arrivals(const ct_step *step, ct_matrix *sources) {
    ct_matrix targets, legal_after, taken = {{0}};
    ct_step_list list;
    ct_list_steps(&step->after, &list);
    for (unsigned i = 0; i < list.count; i++)
        if (list.steps[i].target == step->target) {
            ct_placement_legal(&list.steps[i].after, &legal_after);
            ct_step_sources(&taken, &list.steps[i], &legal_after);
        }
    ct_placement_legal(&step->after, &targets);
    ct_matrix_remove(&targets, &taken);
    *sources = (ct_matrix){{0}};
    ct_step_sources(sources, step, &targets);
}

/* Looks one reply deep. Mate, stalemate and the capture of the piece have their true worth; every
 * other reply has the worth that the layer gives it. */
static void judge_promotion(const ct_shelf *shelf, ct_layer layer, const ct_placement *placement,
                            ct_outcome *outcome) {
    const int piece = ct_first_square(ct_pieces(placement));
    const bool decisive = ct_kind_at(placement, piece) >= CT_ROOK;
    const ct_result by_rule = decisive ? CT_LOSS : CT_DRAW;
    const ct_result by_favour = layer == ct_layer_for(placement->side) ? CT_WIN : CT_LOSS;

    const ct_placement waiting = ct_placement_for(placement, !placement->side);
    ct_matrix legal, replies = {{0}}, counters;
    ct_placement_legal(&waiting, &legal);
    ct_matrix_before_king_step(&replies, &legal, placement->side);

    ct_choices choices = {{{0}}, {{0}}};
    ct_step_list list;
    ct_list_steps(placement, &list);
    for (const ct_step *step = list.steps; step < list.steps + list.count; step++) {
        if (step->target == piece) {
            ct_shelf_add_step(shelf, layer, step, &choices);
            continue;
        }
        ct_placement_legal(&step->after, &legal);
        ct_step_sources(&replies, step, &legal);
        if (layer == CT_BY_RULE && step->promotes &&
            (step->after.kinds[CT_QUEEN] >> step->target & 1)) {
            safe_arrivals(step, &counters);
            add_replies(&choices, &counters, CT_DRAW);
        }
    }
    add_replies(&choices, &replies, layer == CT_BY_RULE ? by_rule : by_favour);

    ct_matrix movable, mated;
    ct_placement_ends(placement, &movable, &mated);
    ct_placement_legal(placement, &legal);
    for (int row = 0; row < 64; row++) {
        const uint64_t stalemated = ~movable.rows[row] & ~mated.rows[row];
        outcome->no_win.rows[row] = legal.rows[row] & ~choices.winning.rows[row];
        outcome->no_loss.rows[row] = legal.rows[row] & (choices.safe.rows[row] | stalemated);
    }
}

const ct_outcome *ct_shelf_view(const ct_shelf *shelf, ct_layer layer,
                                const ct_placement *placement, ct_outcome *room) {
    if (ct_fits_a_table(placement)) {
        const ct_cast cast = ct_cast_of(placement);
        const ct_tablebase *table = &shelf->materials[ct_cast_material(&cast)];
        return ct_tablebase_view(table, layer, ct_cast_address(table, &cast), placement->side,
                                 room);
    }
    if (ct_pieces(placement)) {
        judge_promotion(shelf, layer, placement, room);
        return room;
    }
    size_t slice;
    if (!ct_structures_find(&shelf->structures, placement, &slice))
        abort(); /* the list holds every structure that its own steps lead to */
    return ct_tablebase_outcome(&shelf->structures, layer, slice, placement->side);
}

/* Changes the outcome after a double step to what it is with the right to capture en passant. */
static void allow_en_passant(const ct_shelf *shelf, ct_layer layer, const ct_step *double_step,
                             const ct_step_list *captures, ct_outcome *outcome) {
    ct_choices choices = {{{0}}, {{0}}};
    ct_matrix possible = {{0}}, legal, movable, mated;
    for (const ct_step *step = captures->steps; step < captures->steps + captures->count; step++) {
        ct_shelf_add_step(shelf, layer, step, &choices);
        ct_placement_legal(&step->after, &legal);
        ct_step_sources(&possible, step, &legal);
    }
    ct_outcome_legal(outcome, &legal);
    ct_placement_ends(&double_step->after, &movable, &mated);
    for (int row = 0; row < 64; row++) {
        /* Where the capture is the only move, there is no stalemate to fall back on. */
        const uint64_t forced = possible.rows[row] & ~movable.rows[row];
        outcome->no_win.rows[row] &= ~choices.winning.rows[row];
        outcome->no_loss.rows[row] &= ~forced;
        outcome->no_loss.rows[row] |= legal.rows[row] & choices.safe.rows[row];
    }
}

void ct_shelf_add_step(const ct_shelf *shelf, ct_layer layer, const ct_step *step,
                       ct_choices *choices) {
    ct_outcome room;
    const ct_outcome *after = ct_shelf_view(shelf, layer, &step->after, &room);
    ct_step_list captures;
    ct_list_en_passant(step, &captures);
    if (captures.count) {
        if (after != &room)
            room = *after;
        allow_en_passant(shelf, layer, step, &captures, &room);
        after = &room;
    }
    ct_choices_add_step(choices, step, after);
}
