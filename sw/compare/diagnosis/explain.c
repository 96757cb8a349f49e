#include "compare/diagnosis/explain.h"

#include "chess/movegen.h"
#include "chess/position.h"
#include "compare/sides/spelling.h"

#include <inttypes.h>

static int work_to_unmake(const ct_setup *setup, ct_move move) {
    const ct_position *position = &setup->position;
    ct_position after = *position;
    ct_play(&after, move);
    const bool traits[] = {setup->passed_square != CT_NO_SQUARE,
                           ct_passed_square(position, move) != CT_NO_SQUARE,
                           after.castling != position->castling,
                           ct_victim(position, move) != CT_NO_KIND,
                           ct_move_promotion(move),
                           ct_is_en_passant(position, move),
                           ct_is_castling(position, move)};
    int work = 0;
    for (size_t i = 0; i < sizeof traits / sizeof *traits; i++)
        work |= traits[i] << i;
    return work;
}

ct_move ct_hardest_to_unmake(const ct_setup *setup, const ct_trial *trial, bool any) {
    const bool all = any || !trial->miscounted.count;
    const ct_move_list *list = all ? &trial->right.list : &trial->given.list;
    ct_move hardest = CT_NO_MOVE;
    int most = 0;
    for (unsigned i = 0; i < list->count; i++) {
        const ct_move move = list->moves[i];
        if (!all && move == trial->miscounted.moves[0])
            break;
        const int work = ct_is_legal(&setup->position, move) ? work_to_unmake(setup, move) : 0;
        if (work > most) {
            most = work;
            hardest = move;
        }
    }
    return hardest;
}

/* The sizes that people give their lists. */
static bool looks_full(const ct_move_list *list) {
    return list->count == 100 || list->count == 128 || list->count == 150 || list->count == 200;
}

/* Whether it gave the right moves of another position. */
static bool is_list_of(const ct_position *position, const ct_division *given) {
    ct_move_list list;
    ct_generate(position, &list);
    bool same = list.count && list.count == given->list.count;
    for (unsigned i = 0; same && i < list.count; i++)
        same = ct_is_legal(position, given->list.moves[i]);
    return same;
}

static bool is_list_of_start(const ct_setup *setup, const ct_trial *trial) {
    ct_position start;
    ct_start_position(&start);
    return trial->omitted.count && is_list_of(&start, &trial->given) &&
           ct_count_squares(ct_occupied(&setup->position) ^ ct_occupied(&start)) > 8;
}

/* Perft goes on where a game would be drawn. NULL if the position is no such draw. */
static const char *draw_in(const ct_setup *setup) {
    const ct_position *position = &setup->position;
    const uint64_t men = ct_occupied(position) & ~position->kinds[CT_KING];
    const uint64_t minor = position->kinds[CT_KNIGHT] | position->kinds[CT_BISHOP];
    if (setup->halfmove_clock >= 100)
        return "the fifty-move rule";
    return men == minor && ct_count_squares(men) <= 1 ? "insufficient material" : NULL;
}

/* What is wrong in a trial of `setup`. */
static ct_explanation symptom(const ct_setup *setup, const ct_trial *trial, unsigned left_out) {
    const ct_division *given = &trial->given, *right = &trial->right;
    char uci[CT_MOVE_TEXT_SIZE], other[CT_MOVE_TEXT_SIZE];
    ct_explanation why;
    if (given->outcome == CT_HUNG) {
        ct_explain(&why, "hangs (%s)", given->how);
    } else if (given->outcome == CT_CRASHED) {
        ct_explain(&why, "crashes (%s)", given->how);
    } else if (given->outcome == CT_GARBLED) {
        ct_explain(&why, "lists what is no move (%s)", given->how);
    } else if (is_list_of_start(setup, trial)) {
        ct_explain(&why, "lists the start position's moves, as if it had not taken the position");
    } else if (trial->illegal.count) {
        ct_explain_illegal(setup, trial->illegal.moves[0], left_out, &why);
    } else if (trial->omitted.count && !given->list.count && draw_in(setup)) {
        ct_explain(&why, "lists no moves, as if %s ended a perft", draw_in(setup));
    } else if (trial->omitted.count && looks_full(&given->list)) {
        ct_explain(&why, "lists only %u of %u moves, as if its list were full", given->list.count,
                   right->list.count);
    } else if (trial->omitted.count) {
        ct_explain_omitted(setup, trial->omitted.moves[0], &why);
    } else if (trial->miscounted.count) {
        const ct_move move = trial->miscounted.moves[0];
        ct_explain(&why, "counts %" PRIu64 " nodes, not %" PRIu64 ", below %s",
                   ct_nodes_below(given, move), ct_nodes_below(right, move),
                   ct_listed_move_uci(setup, move, uci));
        if (!ct_nodes_below(right, move))
            ct_explain_more(&why, ", where the game ends");
    } else if (given->total != right->total) {
        ct_explain(&why, "counts %" PRIu64 " nodes, not %" PRIu64, given->total, right->total);
    } else {
        ct_explain(&why, "lists %s before %s, against the chip's order",
                   ct_listed_move_uci(setup, trial->too_early, uci),
                   ct_listed_move_uci(setup, trial->too_late, other));
    }
    if (*given->complaint)
        ct_explain_more(&why, ", and says '%s'", given->complaint);
    return why;
}

static void explain_make(ct_located_fault *fault, const ct_trial *trial,
                         const ct_explanation *seen) {
    char uci[CT_MOVE_TEXT_SIZE], path[CT_PATH_TEXT_SIZE];
    const ct_move move = fault->path.moves[0];
    if (is_list_of(&fault->setup.position, &trial->given)) {
        ct_explain(&fault->why,
                   "does not play a move that it is given after the FEN (%s), so a wrong count "
                   "cannot be followed down",
                   ct_listed_move_uci(&fault->setup, move, uci));
        return;
    }
    const char *class = ct_move_class(&fault->setup.position, move);
    ct_explain(&fault->why, "makes %s (%s) wrongly: after %s it %s", class,
               ct_listed_move_uci(&fault->setup, move, uci),
               ct_path_uci(&fault->setup, &fault->path, path), seen->text);
    fault->why.cause = class;
}

static void explain_unmake(ct_located_fault *fault, const ct_trial *trial,
                           const ct_explanation *seen) {
    char uci[CT_MOVE_TEXT_SIZE];
    ct_move move = ct_hardest_to_unmake(&fault->setup, trial, false);
    if (move == CT_NO_MOVE)
        move = ct_hardest_to_unmake(&fault->setup, trial, true);
    ct_explain(&fault->why, "unmakes a move wrongly");
    if (move != CT_NO_MOVE)
        ct_explain_more(&fault->why, ", probably %s (%s)",
                        ct_move_class(&fault->setup.position, move),
                        ct_listed_move_uci(&fault->setup, move, uci));
    else if (fault->setup.position.castling)
        ct_explain_more(&fault->why, ", probably one that gives up a castling right");
    ct_explain_more(&fault->why, ": it %s, %s", seen->text,
                    fault->depth == 1 ? "and has another board afterwards"
                                      : "but is right when it is given each move alone");
}

void ct_explain_fault(ct_located_fault *fault, const ct_trial *trial, unsigned left_out) {
    const ct_setup end = ct_setup_after(&fault->setup, &fault->path);
    const ct_explanation seen = symptom(&end, trial, left_out);
    char path[CT_PATH_TEXT_SIZE];
    fault->why = seen;
    if (fault->kind == CT_FINDING_MAKE)
        explain_make(fault, trial, &seen);
    else if (fault->kind == CT_FINDING_UNMAKE)
        explain_unmake(fault, trial, &seen);
    else if (fault->kind == CT_FINDING_STATE)
        ct_explain(&fault->why,
                   "keeps something from earlier positions: it %s, but is right when it is asked "
                   "afresh",
                   seen.text);
    else if (fault->kind == CT_FINDING_COUNT && fault->depth > 1)
        ct_explain_more(&fault->why, ", against its own lists: look at %s",
                        fault->depth == 2 ? "how it counts the last ply"
                                          : "its hash table, or at how it unmakes moves");
    else if (fault->path.count)
        ct_explain_more(&fault->why, " after it has played %s",
                        ct_path_uci(&fault->setup, &fault->path, path));
}

/* These two are told apart best when few men are left. */
static bool needs_siblings(const ct_located_fault *fault) {
    return fault->kind == CT_FINDING_UNMAKE || fault->kind == CT_FINDING_COUNT;
}

bool ct_same_fault(const ct_located_fault *a, const ct_located_fault *b) {
    if (needs_siblings(a) && needs_siblings(b))
        return true;
    return a->kind != CT_FINDING_NONE && a->kind == b->kind && !strcmp(a->why.cause, b->why.cause);
}
