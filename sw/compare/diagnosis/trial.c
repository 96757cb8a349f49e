#include "compare/diagnosis/trial.h"

#include "base/error.h"

enum { PATIENCE_WITHOUT_A_POSITION = 4 };

static ct_status ask(ct_side *side, const ct_divide_request *request, ct_division *division,
                     ct_error *error) {
    *division = (ct_division){0};
    return side->divide(side, request, division, error);
}

static void append(ct_move_list *list, ct_move move) {
    list->moves[list->count++] = move;
}

/* Pairs off equal moves, so that one which is listed twice is left over. */
static void match_moves(ct_trial *trial) {
    const ct_division *given = &trial->given, *right = &trial->right;
    bool paired[CT_MAX_MOVES] = {false};
    unsigned latest = 0;
    for (unsigned i = 0; i < given->list.count; i++) {
        const ct_move move = given->list.moves[i];
        unsigned j = 0;
        while (j < right->list.count && (paired[j] || move != right->list.moves[j]))
            j++;
        if (j == right->list.count) {
            if (given->nodes[i])
                append(&trial->illegal, move);
            continue;
        }
        if (j < latest && !trial->too_early) {
            trial->too_early = right->list.moves[latest];
            trial->too_late = move;
        }
        latest = j;
        paired[j] = true;
        if (given->nodes[i] != right->nodes[j])
            append(&trial->miscounted, move);
    }
    for (unsigned j = 0; j < right->list.count; j++)
        if (!paired[j] && right->nodes[j])
            append(&trial->omitted, right->list.moves[j]);
}

ct_status ct_hold_trial(const ct_judge *judge, const ct_setup *root, const ct_path *path,
                        unsigned depth, ct_trial *trial, ct_error *error) {
    ct_divide_request request = {root, path ? *path : (ct_path){0}, depth,
                                 .patience = judge->patience};
    CT_TRY(ask(judge->rules, &request, &trial->right, error));
    request.likely_nodes = trial->right.total;
    CT_TRY(ask(judge->suspect, &request, &trial->given, error));

    trial->omitted.count = trial->illegal.count = trial->miscounted.count = 0;
    trial->too_early = trial->too_late = CT_NO_MOVE;
    trial->passed = trial->given.outcome == CT_ANSWERED && trial->given.total == trial->right.total;
    if (trial->given.outcome != CT_ANSWERED || trial->given.total_only)
        return CT_OK;
    match_moves(trial);
    trial->passed = !trial->omitted.count && !trial->illegal.count && !trial->miscounted.count &&
                    (!judge->ordered || !trial->too_early);
    return CT_OK;
}

/* Counts, and then counts again without a new position. False if an answer is lacking. */
static bool ask_twice(const ct_judge *judge, const ct_setup *root, unsigned depth, bool *same) {
    ct_trial trial;
    ct_division second;
    if (ct_hold_trial(judge, root, NULL, depth, &trial, NULL) != CT_OK ||
        trial.given.outcome != CT_ANSWERED)
        return false;
    const ct_divide_request again = {root, .depth = depth, .likely_nodes = trial.right.total,
                                     .patience = PATIENCE_WITHOUT_A_POSITION, .again = true};
    if (ask(judge->suspect, &again, &second, NULL) != CT_OK || second.outcome == CT_HUNG)
        return false;
    *same = second.outcome == CT_ANSWERED && second.total == trial.given.total &&
            second.list.count == trial.given.list.count;
    for (unsigned i = 0; i < second.list.count; i++)
        *same &= second.nodes[i] == ct_nodes_below(&trial.given, second.list.moves[i]);
    return true;
}

/* Not every engine keeps its position after a count. Two bare kings tell whether this one does. */
bool ct_changes_board(ct_judge *judge, const ct_setup *root, unsigned depth) {
    ct_setup kings;
    bool same = false;
    if (judge->suspect->restart && !judge->tried_again &&
        ct_fen_read("7k/8/8/8/8/8/8/K7 w - -", &kings, NULL) == CT_OK)
        judge->counts_again = ask_twice(judge, &kings, 1, &same) && same;
    judge->tried_again = true;
    return judge->counts_again && ask_twice(judge, root, depth, &same) && !same;
}

uint64_t ct_nodes_below(const ct_division *division, ct_move move) {
    for (unsigned i = 0; i < division->list.count; i++)
        if (division->list.moves[i] == move)
            return division->nodes[i];
    return 0;
}
