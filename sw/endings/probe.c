/* One position's value, and its moves in order of merit. */
#include "base/error.h"
#include "endings/rights.h"
#include "endings/store.h"

#include <string.h>

typedef struct {
    ct_score by_rule, at_worst, at_best;
} verdict;

static bool is_exact(verdict scores) {
    return ct_score_result(scores.at_worst) == ct_score_result(scores.at_best);
}

/* An exact result takes its distance from play that does not lean on the rule. */
static ct_score score_of(verdict scores) {
    if (!is_exact(scores))
        return scores.by_rule;
    return scores.by_rule > 0 ? scores.at_worst : scores.at_best;
}

static ct_ending_value value_of(verdict scores) {
    const ct_score score = score_of(scores);
    return (ct_ending_value){ct_score_result(score), ct_score_distance(score), is_exact(scores)};
}

/* The result first; then a sure win or draw, or a loss that is not sure; then the distance. */
static int merit(verdict scores) {
    const ct_result result = ct_score_result(scores.by_rule);
    const bool preferred = result == CT_WIN    ? scores.at_worst > 0
                           : result == CT_DRAW ? scores.at_worst == 0
                                               : scores.at_best >= 0;
    return (4 * (int)result + preferred) * CT_DECIDED + score_of(scores);
}

static ct_status score_in_layer(const ct_endings *endings, ct_layer layer,
                                const ct_position *position, const ct_move_list *moves,
                                ct_score scores[CT_MAX_MOVES], ct_error *error) {
    ct_reader *reader;
    CT_TRY(ct_reader_open(&endings->shelf, layer, &reader, error));
    ct_status status = ct_reader_focus(reader, position, error);
    if (status == CT_OK)
        status = ct_score_moves(reader, position, moves, scores, error);
    ct_reader_close(reader);
    return status;
}

static ct_status judge_moves(const ct_endings *endings, const ct_position *position,
                             const ct_move_list *moves, verdict verdicts[CT_MAX_MOVES],
                             ct_error *error) {
    ct_score scores[CT_LAYERS][CT_MAX_MOVES];
    for (ct_layer layer = CT_BY_RULE; layer < CT_LAYERS; layer++)
        if (layer < ct_endings_table(endings, position)->layers)
            CT_TRY(score_in_layer(endings, layer, position, moves, scores[layer], error));
        else
            memcpy(scores[layer], scores[CT_BY_RULE], moves->count * sizeof(ct_score));
    for (unsigned i = 0; i < moves->count; i++)
        verdicts[i] = (verdict){scores[CT_BY_RULE][i], scores[ct_layer_for(!position->side)][i],
                                scores[ct_layer_for(position->side)][i]};
    return CT_OK;
}

/* A mate comes before the captures and pawn moves that share its distance. */
static int merit_of_move(const ct_position *position, ct_move move, verdict scores) {
    ct_position after = *position;
    ct_move_list replies;
    ct_play(&after, move);
    ct_legal_moves(&after, &replies);
    return merit(scores) + (!replies.count && ct_in_check(&after));
}

/* Moves of equal merit keep the chip's order. */
static void sort_moves(const ct_position *position, ct_move_list *list, verdict verdicts[]) {
    int merits[CT_MAX_MOVES];
    for (unsigned i = 0; i < list->count; i++) {
        const ct_move move = list->moves[i];
        const verdict scores = verdicts[i];
        const int worth = merit_of_move(position, move, scores);
        unsigned place = i;
        for (; place && merits[place - 1] < worth; place--) {
            merits[place] = merits[place - 1];
            verdicts[place] = verdicts[place - 1];
            list->moves[place] = list->moves[place - 1];
        }
        merits[place] = worth;
        verdicts[place] = scores;
        list->moves[place] = move;
    }
}

static ct_score higher(ct_score a, ct_score b) {
    return a > b ? a : b;
}

ct_status ct_ending_probe(ct_endings *endings, const ct_position *position,
                          ct_ending_answer *answer, ct_error *error) {
    /* A right to castle can outlast a promotion, and then the new piece can be taken. */
    CT_TRY(ct_endings_require(endings, position,
                              position->castling ? CT_LATER_TABLES : CT_NEXT_TABLES, error));
    verdict verdicts[CT_MAX_MOVES];
    ct_legal_moves(position, &answer->moves);
    CT_TRY(judge_moves(endings, position, &answer->moves, verdicts, error));
    sort_moves(position, &answer->moves, verdicts);

    const ct_score least = answer->moves.count || ct_in_check(position) ? CT_MATED : 0;
    verdict overall = {least, least, least};
    answer->best = 0;
    for (unsigned i = 0; i < answer->moves.count; i++) {
        overall = (verdict){higher(overall.by_rule, verdicts[i].by_rule),
                            higher(overall.at_worst, verdicts[i].at_worst),
                            higher(overall.at_best, verdicts[i].at_best)};
        answer->values[i] = value_of(verdicts[i]);
        answer->best += answer->values[i].result == answer->values[0].result;
    }
    answer->value = value_of(overall);
    return CT_OK;
}
