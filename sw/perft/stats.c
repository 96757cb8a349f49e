#include "perft/stats.h"

#include "base/error.h"
#include "chess/movegen.h"
#include "chess/position.h"

/* Names the moves by what stands on their squares; it judges none of them. */
static void sort_moves(const ct_position *position, const ct_move_list *list,
                       ct_perft_counts *counts) {
    const uint64_t victims = position->colours[!position->side];
    counts->nodes += list->count;
    for (unsigned i = 0; i < list->count; i++) {
        const ct_move move = list->moves[i];
        const bool en_passant = ct_is_en_passant(position, move);
        counts->captures += en_passant + (victims >> ct_move_target(move) & 1);
        counts->en_passant += en_passant;
        counts->castles += ct_is_castling(position, move);
        counts->promotions += ct_move_promotion(move) != 0;
    }
}

/* Where a direct check would come from. */
static uint64_t arrival_of(const ct_position *position, ct_move move) {
    const int source = ct_move_source(move), target = ct_move_target(move);
    return ct_bit(ct_is_castling(position, move) ? ct_castled_rook(source, target) : target);
}

/* ---- By the software generator ---- */

/* The men that stand first on a line from the other king, with a slider of theirs behind. Lines
 * of one kind are taken together, so there may be more. */
static uint64_t possible_uncoverers(const ct_position *position, int king) {
    const uint64_t occupied = ct_occupied(position), ours = position->colours[position->side];
    const uint64_t diagonal = ct_bishop_attacks(king, occupied) & ours;
    const uint64_t straight = ct_rook_attacks(king, occupied) & ours;
    const uint64_t behind_diagonal = ct_bishop_attacks(king, occupied ^ diagonal) & ours;
    const uint64_t behind_straight = ct_rook_attacks(king, occupied ^ straight) & ours;
    return (behind_diagonal & ct_diagonal_movers(position) ? diagonal : 0) |
           (behind_straight & ct_straight_movers(position) ? straight : 0);
}

static void judge_move(const ct_position *position, ct_move move, int king,
                       ct_perft_counts *counts) {
    ct_position child = *position;
    ct_play(&child, move);
    const uint64_t checkers = ct_attackers(&child, position->side, king, ct_occupied(&child));
    if (!checkers)
        return;
    ct_move_list replies;
    ct_generate(&child, &replies);
    counts->checks++;
    if (!replies.count)
        counts->mates++;
    else if (checkers & (checkers - 1))
        counts->double_checks++;
    else if (checkers != arrival_of(position, move))
        counts->discovered_checks++;
}

/* Plays only the moves that may give check. */
static void find_checks(const ct_position *position, const ct_move_list *list,
                        ct_perft_counts *counts) {
    const int us = position->side, king = ct_king_square(position, !us);
    const uint64_t diagonal = ct_bishop_attacks(king, ct_occupied(position));
    const uint64_t straight = ct_rook_attacks(king, ct_occupied(position));
    const uint64_t passed = position->en_passant == CT_NO_SQUARE ? 0 : ct_bit(position->en_passant);
    const uint64_t targets[] = {[CT_PAWN] =
                                    ct_pawn_attacks(!us, ct_bit(king)) | ct_home_rank(!us) | passed,
                                [CT_KNIGHT] = ct_lines_of[king].knight,
                                [CT_BISHOP] = diagonal,
                                [CT_ROOK] = straight,
                                [CT_QUEEN] = diagonal | straight,
                                [CT_KING] = position->castling};
    const uint64_t sources = possible_uncoverers(position, king);
    for (unsigned i = 0; i < list->count; i++) {
        const int source = ct_move_source(list->moves[i]), target = ct_move_target(list->moves[i]);
        if ((sources >> source | targets[ct_kind_at(position, source)] >> target) & 1)
            judge_move(position, list->moves[i], king, counts);
    }
}

void ct_software_stats(const ct_position *position, unsigned depth, ct_perft_counts *counts) {
    ct_move_list list;
    ct_generate(position, &list);
    if (depth == 1) {
        sort_moves(position, &list, counts);
        find_checks(position, &list, counts);
        return;
    }
    for (unsigned i = 0; i < list.count; i++) {
        ct_position child = *position;
        ct_play(&child, list.moves[i]);
        ct_software_stats(&child, depth - 1, counts);
    }
}

/* ---- By a chip ---- */

/* Puts a man of the side in check on the square: it blocks the same lines, and gives no check. */
static ct_position with_man_turned(ct_position position, int square) {
    const int us = position.side;
    const bool jump = ct_lines_of[square].knight & ct_men(&position, !us, CT_KING);
    ct_toggle_man(&position, !us, ct_kind_at(&position, square), square);
    ct_toggle_man(&position, us, jump ? CT_BISHOP : CT_KNIGHT, square);
    position.castling = 0;
    position.en_passant = CT_NO_SQUARE;
    return position;
}

/* Whether the check ends when one of `suspects` changes sides. */
static ct_status has_lone_checker(ct_backend *backend, const ct_position *position,
                                  uint64_t suspects, bool *found, ct_error *error) {
    for (*found = false; suspects && !*found;) {
        const ct_position turned = with_man_turned(*position, ct_pop_square(&suspects));
        ct_board_status status;
        CT_TRY(ct_backend_load(backend, &turned, error));
        CT_TRY(ct_backend_status(backend, &status, error));
        *found = !status.check;
    }
    return CT_OK;
}

/* A chip tells only whether there is a check, so it is asked about boards that differ by a man. */
static ct_status sort_check(ct_backend *backend, uint64_t arrival, ct_perft_counts *counts,
                            ct_error *error) {
    ct_position position;
    CT_TRY(ct_backend_read(backend, &position, error));
    const uint64_t theirs = position.colours[!position.side] & ~position.kinds[CT_KING];
    const uint64_t sliders = ct_diagonal_movers(&position) | ct_straight_movers(&position);
    bool direct, discovered;
    CT_TRY(has_lone_checker(backend, &position, theirs & arrival, &direct, error));
    if (direct)
        return CT_OK;
    CT_TRY(has_lone_checker(backend, &position, theirs & sliders & ~arrival, &discovered, error));
    counts->discovered_checks += discovered;
    counts->double_checks += !discovered;
    return CT_OK;
}

/* The backend holds `position`, and is left so. */
static ct_status judge_move_on_chip(ct_backend *backend, const ct_position *position, ct_move move,
                                    ct_perft_counts *counts, ct_error *error) {
    ct_undo undo;
    ct_board_status status;
    CT_TRY(ct_backend_make(backend, move, &undo, error));
    CT_TRY(ct_backend_status(backend, &status, error));
    counts->checks += status.check;
    counts->mates += status.mate;
    if (!status.check || status.mate)
        return ct_backend_unmake(backend, undo, error);
    CT_TRY(sort_check(backend, arrival_of(position, move), counts, error));
    return ct_backend_load(backend, position, error);
}

ct_status ct_backend_stats(ct_backend *backend, unsigned depth, ct_perft_counts *counts,
                           ct_error *error) {
    ct_move_list list;
    ct_position position;
    CT_TRY(ct_backend_list(backend, CT_NO_MOVE, &list, error));
    CT_TRY(ct_backend_read(backend, &position, error));
    if (depth == 1)
        sort_moves(&position, &list, counts);
    for (unsigned i = 0; i < list.count; i++) {
        if (depth == 1) {
            CT_TRY(judge_move_on_chip(backend, &position, list.moves[i], counts, error));
            continue;
        }
        ct_undo undo;
        CT_TRY(ct_backend_make(backend, list.moves[i], &undo, error));
        CT_TRY(ct_backend_stats(backend, depth - 1, counts, error));
        /* The loads below have made `undo` useless. */
        CT_TRY(ct_backend_load(backend, &position, error));
    }
    return CT_OK;
}
