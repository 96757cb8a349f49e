/* Questions about whole sets of positions: counts, and the sets that a player asks for. */
#include "base/error.h"
#include "endings/store.h"

#include <string.h>

static void find_inexact(const ct_shelf *shelf, const ct_placement *placement, ct_matrix *inexact) {
    *inexact = (ct_matrix){{0}};
    if (ct_fits_a_table(placement))
        return;
    ct_outcome rooms[2];
    const ct_outcome *a = ct_shelf_view(shelf, CT_FOR_WHITE, placement, &rooms[0]);
    const ct_outcome *b = ct_shelf_view(shelf, CT_FOR_BLACK, placement, &rooms[1]);
    for (int row = 0; row < 64; row++)
        inexact->rows[row] = (a->no_win.rows[row] ^ b->no_win.rows[row]) |
                             (a->no_loss.rows[row] ^ b->no_loss.rows[row]);
}

static void count_placement(const ct_shelf *shelf, ct_placement placement,
                            ct_ending_counts counts[2]) {
    for (placement.side = CT_WHITE; placement.side <= CT_BLACK; placement.side++) {
        ct_outcome room;
        ct_matrix legal, inexact;
        const ct_outcome *outcome = ct_shelf_view(shelf, CT_BY_RULE, &placement, &room);
        ct_outcome_legal(outcome, &legal);
        find_inexact(shelf, &placement, &inexact);
        const unsigned positions = ct_matrix_count(&legal);
        ct_ending_counts *count = &counts[placement.side];
        count->positions += positions;
        count->wins += positions - ct_matrix_count(&outcome->no_win);
        count->losses += positions - ct_matrix_count(&outcome->no_loss);
        count->draws = count->positions - count->wins - count->losses;
        count->inexact += ct_matrix_count(&inexact);
    }
}

ct_status ct_ending_solve(ct_endings *endings, const ct_position *position,
                          ct_ending_counts counts[2], ct_error *error) {
    CT_TRY(ct_endings_require(endings, position, CT_OWN_TABLE, error));
    counts[CT_WHITE] = counts[CT_BLACK] = (ct_ending_counts){0};
    if (!ct_fits_a_table(position)) {
        count_placement(&endings->shelf, ct_placement_of(position), counts);
        return CT_OK;
    }
    ct_cast cast = ct_cast_of(position);
    for (int squares = 0; squares < 64 * 64; squares++) {
        cast.squares[0] = squares / 64;
        cast.squares[1] = squares % 64;
        ct_placement placement;
        if (!ct_cast_place(&cast, &placement))
            continue;
        /* Two like men, or a missing one, make the same placement in several ways. */
        const ct_cast usual = ct_cast_of(&placement);
        if (!memcmp(usual.squares, cast.squares, sizeof cast.squares))
            count_placement(&endings->shelf, placement, counts);
    }
    return CT_OK;
}

/* What one layer says of a placement. */
typedef struct {
    ct_matrix wins, losses;
    ct_matrix wins_without_pawns;    /* by a move of the king or of a piece */
    ct_matrix pass_wins, pass_holds; /* if the side to move could pass */
} prospects;

static void find_prospects(const ct_shelf *shelf, ct_layer layer, const ct_placement *placement,
                           prospects *found) {
    ct_outcome room;
    const ct_outcome *outcome = ct_shelf_view(shelf, layer, placement, &room);
    ct_outcome_wins(outcome, &found->wins);
    ct_outcome_losses(outcome, &found->losses);

    const ct_placement passed = ct_placement_for(placement, !placement->side);
    outcome = ct_shelf_view(shelf, layer, &passed, &room);
    ct_outcome_losses(outcome, &found->pass_wins);
    found->pass_holds = outcome->no_win;

    ct_choices choices = {{{0}}, {{0}}};
    ct_choices_add_king(&choices, placement->side, outcome);
    ct_step_list list;
    ct_list_steps(placement, &list);
    for (unsigned i = 0; i < list.count; i++)
        if (list.steps[i].mover != CT_PAWN)
            ct_shelf_add_step(shelf, layer, &list.steps[i], &choices);
    found->wins_without_pawns = choices.winning;
}

/* A set's members, given one layer for what must be good for the side to move, and one for what
 * must be bad. */
typedef uint64_t set_rule(const prospects *good, const prospects *bad, int row);

static uint64_t wins(const prospects *good, const prospects *bad, int row) {
    (void)bad;
    return good->wins.rows[row];
}

static uint64_t losses(const prospects *good, const prospects *bad, int row) {
    (void)good;
    return bad->losses.rows[row];
}

static uint64_t only_pawn_wins(const prospects *good, const prospects *bad, int row) {
    return good->wins.rows[row] & ~bad->wins_without_pawns.rows[row];
}

static uint64_t zugzwang(const prospects *good, const prospects *bad, int row) {
    return (bad->losses.rows[row] & good->pass_holds.rows[row]) |
           (~bad->wins.rows[row] & good->pass_wins.rows[row]);
}

/* A member is sure if the good holds at worst, and the bad at best. */
static void fill_set(ct_ending_set *set, set_rule *rule, const prospects layers[CT_LAYERS],
                     int side, const ct_matrix *legal) {
    for (int row = 0; row < 64; row++) {
        const uint64_t sure = rule(&layers[ct_layer_for(!side)], &layers[ct_layer_for(side)], row);
        set->members[row] = legal->rows[row] & rule(&layers[CT_BY_RULE], &layers[CT_BY_RULE], row);
        set->inexact[row] = set->members[row] & ~sure;
    }
}

ct_status ct_ending_map(ct_endings *endings, const ct_position *position, ct_ending_sets *sets,
                        ct_error *error) {
    CT_TRY(ct_endings_require(endings, position, CT_NEXT_TABLES, error));
    const ct_placement placement = ct_placement_of(position);
    prospects layers[CT_LAYERS];
    for (ct_layer layer = CT_BY_RULE; layer < CT_LAYERS; layer++)
        find_prospects(&endings->shelf, layer, &placement, &layers[layer]);

    ct_matrix legal, inexact;
    ct_placement_legal(&placement, &legal);
    find_inexact(&endings->shelf, &placement, &inexact);
    memcpy(sets->legal.members, legal.rows, sizeof legal.rows);
    memcpy(sets->legal.inexact, inexact.rows, sizeof inexact.rows);

    const int side = placement.side;
    fill_set(&sets->white_wins, side == CT_WHITE ? wins : losses, layers, side, &legal);
    fill_set(&sets->black_wins, side == CT_BLACK ? wins : losses, layers, side, &legal);
    fill_set(&sets->only_pawn_wins, only_pawn_wins, layers, side, &legal);
    fill_set(&sets->zugzwang, zugzwang, layers, side, &legal);
    return CT_OK;
}
