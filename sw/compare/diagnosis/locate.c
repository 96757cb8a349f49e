#include "compare/diagnosis/locate.h"

#include "chess/position.h"

#include <sys/param.h>

/* After a wrong unmake all later moves may be wrong, and each would take two trials. */
enum { MOST_MOVES_TO_TRY = 3 };

static void extend(ct_path *path, ct_move move) {
    path->moves[path->count++] = move;
}

static bool lists_differ(const ct_trial *trial) {
    return trial->omitted.count || trial->illegal.count;
}

static void conclude(const ct_judge *judge, ct_located_fault *fault, ct_finding_kind kind,
                     const ct_trial *trial) {
    const ct_outcome outcome = kind == CT_FINDING_STATE ? CT_ANSWERED : trial->given.outcome;
    fault->kind = outcome == CT_HUNG      ? CT_FINDING_HANG
                  : outcome == CT_CRASHED ? CT_FINDING_CRASH
                                          : kind;
    fault->omitted = trial->omitted;
    fault->illegal = trial->illegal;
    ct_explain_fault(fault, trial, judge->rules->left_out);
}

/* A side may drop a FEN's en passant square if no capture is legal, and yet keep it after a move.
 */
static bool is_illegal_en_passant(const ct_located_fault *fault, const ct_trial *trial) {
    const ct_setup end = ct_setup_after(&fault->setup, &fault->path);
    const ct_move move = trial->illegal.count ? trial->illegal.moves[0] : CT_NO_MOVE;
    return fault->path.count == 1 && ct_move_target(move) == end.passed_square &&
           ct_kind_at(&end.position, ct_move_source(move)) == CT_PAWN;
}

static bool is_only_out_of_order(const ct_trial *trial) {
    return trial->too_early && !lists_differ(trial) && !trial->miscounted.count;
}

/* `trial` is the failed one of the fault's path, which grows until the lists differ. */
static ct_status follow_make(const ct_judge *judge, ct_located_fault *fault, ct_trial *trial,
                             ct_error *error) {
    while (!lists_differ(trial) && trial->miscounted.count &&
           fault->path.count + 1 < fault->depth) {
        ct_path longer = fault->path;
        ct_trial below;
        extend(&longer, trial->miscounted.moves[0]);
        CT_TRY(ct_hold_trial(judge, &fault->setup, &longer, fault->depth - longer.count, &below,
                             error));
        if (below.passed)
            break;
        fault->path = longer;
        *trial = below;
    }
    conclude(judge, fault,
             is_illegal_en_passant(fault, trial) ? CT_FINDING_GENERATE : CT_FINDING_MAKE, trial);
    return CT_OK;
}

/* For a fault that shows in no position below this one. */
static ct_finding_kind kind_at_root(ct_judge *judge, const ct_located_fault *fault,
                                    const ct_trial *trial) {
    if (is_only_out_of_order(trial))
        return CT_FINDING_ORDER;
    if (judge->suspect->lists_only)
        return fault->depth == 1 ? CT_FINDING_GENERATE : CT_FINDING_STATE;
    /* A wrong count of the last ply shows at depth 2, and a transposition not before depth 4. */
    if (fault->depth > 2 || trial->given.outcome != CT_ANSWERED)
        return fault->depth == 3 ? CT_FINDING_UNMAKE : CT_FINDING_COUNT;
    if (ct_changes_board(judge, &fault->setup, fault->depth))
        return CT_FINDING_UNMAKE;
    if (fault->depth == 1)
        return trial->miscounted.count ? CT_FINDING_COUNT : CT_FINDING_GENERATE;
    return ct_hardest_to_unmake(&fault->setup, trial, false) ? CT_FINDING_UNMAKE : CT_FINDING_COUNT;
}

static ct_move_list moves_to_try(const ct_trial *trial, unsigned depth) {
    if (depth == 1)
        return (ct_move_list){0};
    if (trial->given.outcome != CT_ANSWERED || trial->given.total_only)
        return trial->right.list;
    ct_move_list moves = trial->miscounted.count ? trial->miscounted : trial->omitted;
    moves.count = MIN(moves.count, MOST_MOVES_TO_TRY);
    return moves;
}

/* Sets the fault's kind, or else moves it and its failed `trial` one ply down. */
static ct_status step_down(ct_judge *judge, ct_located_fault *fault, ct_trial *trial,
                           ct_error *error) {
    const ct_move_list moves = moves_to_try(trial, fault->depth);
    fault->nodes = trial->right.total;
    for (unsigned i = 0; i < moves.count; i++) {
        const ct_path path = {1, {moves.moves[i]}};
        ct_setup child = ct_setup_after(&fault->setup, &path);
        child.chess960 = judge->chess960 || ct_needs_chess960(&child.position);
        ct_trial below;
        CT_TRY(ct_hold_trial(judge, &child, NULL, fault->depth - 1, &below, error));
        if (!below.passed) {
            extend(&fault->lead, moves.moves[i]);
            fault->setup = child;
            fault->depth--;
            *trial = below;
            return CT_OK;
        }
        if (judge->suspect->lists_only)
            continue;
        CT_TRY(ct_hold_trial(judge, &fault->setup, &path, fault->depth - 1, &below, error));
        if (!below.passed) {
            fault->path = path;
            return follow_make(judge, fault, &below, error);
        }
    }
    conclude(judge, fault, kind_at_root(judge, fault, trial), trial);
    return CT_OK;
}

ct_status ct_locate_fault(ct_judge *judge, const ct_setup *setup, unsigned depth,
                          ct_located_fault *fault, ct_error *error) {
    ct_trial trial, shallower;
    *fault = (ct_located_fault){.setup = *setup, .depth = depth};
    CT_TRY(ct_hold_trial(judge, setup, NULL, depth, &trial, error));
    if (trial.passed)
        return CT_OK;
    for (unsigned less = 1; less < fault->depth; less++) {
        CT_TRY(ct_hold_trial(judge, setup, NULL, less, &shallower, error));
        if (!shallower.passed) {
            fault->depth = less;
            trial = shallower;
        }
    }
    while (fault->kind == CT_FINDING_NONE)
        CT_TRY(step_down(judge, fault, &trial, error));
    return CT_OK;
}

void ct_note_passing_fault(const ct_judge *judge, const ct_setup *setup, unsigned depth,
                           const ct_trial *trial, ct_located_fault *fault) {
    *fault = (ct_located_fault){.setup = *setup, .depth = depth, .nodes = trial->right.total};
    conclude(judge, fault, CT_FINDING_STATE, trial);
}
