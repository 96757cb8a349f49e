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

/* Where a move of the king or of a piece wins. */
static void find_wins_without_pawns(const ct_shelf *shelf, const ct_placement *placement,
                                    const ct_outcome *waiting, ct_matrix *wins) {
    ct_choices choices = {{{0}}, {{0}}};
    ct_choices_add_king(&choices, placement->side, waiting);
    ct_step_list list;
    ct_list_steps(placement, &list);
    for (unsigned i = 0; i < list.count; i++)
        if (list.steps[i].mover != CT_PAWN)
            ct_shelf_add_step(shelf, CT_BY_RULE, &list.steps[i], &choices);
    *wins = choices.winning;
}

ct_status ct_ending_map(ct_endings *endings, const ct_position *position, ct_ending_sets *sets,
                        ct_error *error) {
    CT_TRY(ct_endings_require(endings, position, CT_NEXT_TABLES, error));
    const ct_shelf *shelf = &endings->shelf;
    const ct_placement placement = ct_placement_of(position);
    const ct_placement passed = ct_placement_for(&placement, !placement.side);
    ct_outcome rooms[2];
    const ct_outcome *ours = ct_shelf_view(shelf, CT_BY_RULE, &placement, &rooms[0]);
    const ct_outcome *theirs = ct_shelf_view(shelf, CT_BY_RULE, &passed, &rooms[1]);
    ct_matrix wins, losses, their_losses, other_wins, inexact;
    ct_outcome_wins(ours, &wins);
    ct_outcome_losses(ours, &losses);
    ct_outcome_losses(theirs, &their_losses);
    find_wins_without_pawns(shelf, &placement, theirs, &other_wins);
    find_inexact(shelf, &placement, &inexact);

    const bool white = placement.side == CT_WHITE;
    for (int row = 0; row < 64; row++) {
        sets->legal[row] = ours->no_win.rows[row] | ours->no_loss.rows[row];
        sets->white_wins[row] = (white ? &wins : &losses)->rows[row];
        sets->black_wins[row] = (white ? &losses : &wins)->rows[row];
        sets->only_pawn_wins[row] = wins.rows[row] & ~other_wins.rows[row];
        sets->zugzwang[row] = (losses.rows[row] & theirs->no_win.rows[row]) |
                              (ours->no_win.rows[row] & their_losses.rows[row]);
        sets->inexact[row] = inexact.rows[row];
    }
    return CT_OK;
}
