/* The one search: negamax alpha-beta with null windows. Each tree_*.c includes a board and then
 * this file. Once the engine has stopped, scores mean nothing and nothing is stored. */
#ifndef CT_ENGINE_TREE_H
#define CT_ENGINE_TREE_H

#include "engine/quiescence.h"

enum {
    NO_SCORE = -CT_INFINITE_SCORE,
    TABLE_DEPTH = 2, /* shallower nodes are searched about as fast as memory answers */
    STATIC_CUT_DEPTH = 3,
    STATIC_CUT_MARGIN = 75, /* margins are centipawns for each ply of depth */
    NULL_MOVE_DEPTH = 3,
    PRUNING_DEPTH = 3,
    FUTILITY_MARGIN = 110,
    LATE_MOVES = 10,
    SINGULAR_DEPTH = 6,
    SINGULAR_MARGIN = 2,
    MOST_QUIETS_BLAMED = 32
};

/* One visit to a node. */
typedef struct {
    int alpha, beta, depth;
    ct_move excluded; /* in the test for a singular move: that move */
    bool principal;   /* on the best line, with an open window */
    bool expect_cut;
    bool improving; /* the evaluation is better than two plies ago */
    ct_table_entry entry;
    int best;
    ct_move best_move;
    int seen; /* legal moves so far */
    int quiet_count;
    ct_move quiets[MOST_QUIETS_BLAMED];
} visit;

static int search_node(ct_engine *engine, ct_node *node, int alpha, int beta, int depth,
                       bool expect_cut, ct_move excluded);

/* Searches the move that was just made at `node`. The window and the score are `node`'s. */
CT_INLINE int search_child(ct_engine *engine, ct_node *node, int alpha, int beta, int depth,
                           bool expect_cut) {
    node[1].line_length = 0;
    return depth > 0 ? -search_node(engine, node + 1, -beta, -alpha, depth, expect_cut, CT_NO_MOVE)
                     : -quiesce(engine, node + 1, -beta, -alpha, 0);
}

/* Zugzwang is the rule without them. */
CT_INLINE bool has_pieces(const ct_position *position) {
    return position->colours[position->side] &
           ~(position->kinds[CT_PAWN] | position->kinds[CT_KING]);
}

/* A score for a node that is so good, or so bad, that its moves need no search; else NO_SCORE. */
CT_INLINE int prune_node(ct_engine *engine, ct_node *node, const visit *at) {
    const int depth = at->depth, beta = at->beta;
    const bool refined = decides(&at->entry, node->evaluation) && !is_mate_score(at->entry.score);
    const int guess = refined ? at->entry.score : node->evaluation;
    if (depth <= STATIC_CUT_DEPTH && guess - STATIC_CUT_MARGIN * (depth - at->improving) >= beta)
        return (guess + beta) / 2;
    if (depth < NULL_MOVE_DEPTH || guess < beta || !node->arrival || !has_pieces(&node->position) ||
        !make_null_move(engine, node))
        return NO_SCORE;
    const int reduction = 4 + depth / 4 + ct_min((guess - beta) / 200, 2);
    const int score = search_child(engine, node, beta - 1, beta, depth - reduction, false);
    board_unmake(engine, node);
    return score < beta ? NO_SCORE : is_mate_score(score) ? beta : score;
}

CT_INLINE int base_reduction(const ct_engine *engine, const visit *at) {
    return engine->reductions[ct_min(at->depth, CT_REDUCTION_LIMIT - 1)]
                             [ct_min(at->seen, CT_REDUCTION_LIMIT - 1)];
}

/* Moves are pruned only near the horizon, and once a searched move has shown that we are not mated.
 */
CT_INLINE bool may_prune(const ct_engine *engine, const ct_node *node, const visit *at) {
    return at->depth <= PRUNING_DEPTH && at->best > -CT_LEAST_MATE && node->ply &&
           engine->selective && has_pieces(&node->position);
}

/* Enough quiet moves have failed, or none could make up the distance to alpha. */
CT_INLINE bool quiets_are_hopeless(const ct_node *node, const visit *at) {
    const int depth = at->depth;
    return at->seen >= (LATE_MOVES + depth * depth) * (2 + at->improving) / 2 ||
           (!node->in_check && node->evaluation + FUTILITY_MARGIN * (depth + 1) <= at->alpha);
}

CT_INLINE bool may_be_singular(const ct_engine *engine, const ct_node *node, const visit *at) {
    return at->depth >= SINGULAR_DEPTH && at->entry.move && (at->entry.bound & CT_LOWER_BOUND) &&
           at->entry.depth >= at->depth - 3 && !is_mate_score(at->entry.score) && node->ply &&
           node->ply < 2 * engine->depth && !engine->request->no_singular_extensions;
}

/* Singular extensions (Anantharaman, Campbell and Hsu). The table's move is singular if a search
 * of all the others, to half the depth, stays a margin below its score. Returns the plies to add.
 * If instead another move beats beta too, the node is cut: that sets `best`. */
static int singular_extension(ct_engine *engine, ct_node *node, visit *at) {
    const int bar = at->entry.score - SINGULAR_MARGIN * at->depth;
    const int others = search_node(engine, node, bar - 1, bar, (at->depth - 1) / 2, at->expect_cut,
                                   at->entry.move);
    if (others < bar)
        return 1;
    if (bar >= at->beta && !at->principal)
        at->best = bar;
    return at->entry.score >= at->beta ? -1 : 0;
}

/* How many plies to take from a late move, which has been made. */
CT_INLINE int reduction_of(const ct_engine *engine, const ct_node *node, const visit *at,
                           const move_picker *picker, ct_move move, bool quiet) {
    if (at->depth < 3 || !engine->selective || (!quiet && picker->stage != LOSING_CAPTURES))
        return 0;
    int plies = base_reduction(engine, at) + at->expect_cut + !at->improving - at->principal -
                node[1].in_check;
    plies -= quiet ? history_of(engine, node, move) / (HISTORY_LIMIT * 3 / 4) + !picker->listed : 1;
    return ct_max(0, ct_min(plies, at->depth - 2));
}

/* All but the first move need only be shown to be no better, and late ones get less depth. */
CT_INLINE int search_move(ct_engine *engine, ct_node *node, const visit *at, int depth,
                          int reduction) {
    const int alpha = at->alpha;
    if (at->seen == 1)
        return search_child(engine, node, alpha, at->beta, depth,
                            !at->principal && !at->expect_cut);
    int score = search_child(engine, node, alpha, alpha + 1, depth - reduction,
                             reduction || !at->expect_cut);
    if (score > alpha && reduction)
        score = search_child(engine, node, alpha, alpha + 1, depth, !at->expect_cut);
    if (score > alpha && at->principal)
        score = search_child(engine, node, alpha, at->beta, depth, false);
    return score;
}

/* The quiet move refuted this node, and those that came before it did not. */
static inline void learn_from_cut(ct_engine *engine, ct_node *node, const visit *at, ct_move move) {
    const int bonus = ct_min(160 * at->depth - 80, 1400);
    node->killer = move;
    reward(engine, node, move, bonus);
    for (int i = 0; i < at->quiet_count; i++)
        reward(engine, node, at->quiets[i], -bonus);
}

CT_INLINE void take_score(ct_engine *engine, ct_node *node, visit *at, ct_move move, bool quiet,
                          int score) {
    at->best = ct_max(at->best, score);
    if (score > at->alpha) {
        at->alpha = score;
        at->best_move = move;
        if (at->principal)
            extend_line(node, move);
    }
    if (quiet && score >= at->beta)
        learn_from_cut(engine, node, at, move);
    else if (quiet && at->quiet_count < MOST_QUIETS_BLAMED)
        at->quiets[at->quiet_count++] = move;
}

CT_INLINE void search_moves(ct_engine *engine, ct_node *node, visit *at, int first_extension) {
    const ct_move first = !node->ply ? engine->favourite : at->entry.move;
    move_picker picker;
    start_picker(&picker, at->excluded ? at->excluded : first, node->killer, ALL_QUIETS);
    for (ct_move move; at->best < at->beta && (move = next_move(engine, node, &picker));) {
        if (move == at->excluded || (!node->ply && ct_find_move(&engine->candidates, move) < 0))
            continue;
        const bool quiet = !ct_is_capture(&node->position, move) && !ct_move_promotion(move);
        const uint64_t nodes_before = engine->nodes;
        if (make_move(engine, node, move, picker.listed, at->depth > TABLE_DEPTH)) {
            at->seen++;
            int extension = move == first ? first_extension : 0;
            if (node[1].in_check && node->ply < 2 * engine->depth)
                extension = 1;
            const int score = search_move(engine, node, at, at->depth - 1 + extension,
                                          reduction_of(engine, node, at, &picker, move, quiet));
            board_unmake(engine, node);
            if (!engine->stopped)
                take_score(engine, node, at, move, quiet, score);
        }
        if (engine->stopped)
            return;
        if (may_prune(engine, node, at) && quiets_are_hopeless(node, at))
            picker.filter = SAFE_CHECKS;
        if (!node->ply && move == first)
            engine->favourite_nodes = engine->nodes - nodes_before;
    }
}

CT_INLINE void store_visit(ct_engine *engine, const ct_node *node, const visit *at) {
    const int bound = at->best >= at->beta ? CT_LOWER_BOUND
                      : at->best_move      ? CT_EXACT
                                           : CT_UPPER_BOUND;
    remember(engine, node, at->best_move, at->best, at->depth, bound);
    const bool tactical = at->best_move && ct_is_capture(&node->position, at->best_move);
    if (!node->in_check && !tactical &&
        (bound & (at->best > node->evaluation ? CT_LOWER_BOUND : CT_UPPER_BOUND)))
        learn_correction(engine, node, at->best, at->depth);
}

static int search_node(ct_engine *engine, ct_node *node, int alpha, int beta, int depth,
                       bool expect_cut, ct_move excluded) {
    visit at;
    at.principal = beta - alpha > 1;
    if (node->ply) {
        if (is_draw(engine, node) || is_last_ply(node))
            return 0;
        /* No mate from here can beat a shorter one. */
        if (CT_MATE_SCORE - node->ply - 1 <= alpha)
            return alpha;
        if (node->ply - CT_MATE_SCORE >= beta)
            return beta;
    }
    /* Evaluate first: meanwhile the table's entry arrives from memory. */
    if (!excluded)
        node->evaluation = node->in_check ? node[-2].evaluation : evaluate(engine, node);
    const bool tabled = depth >= TABLE_DEPTH || at.principal;
    at.entry = tabled ? recall(engine, node) : (ct_table_entry){0};
    if (!at.principal && !excluded && settles(&at.entry, node, beta, depth))
        return at.entry.score;

    node[1].killer = CT_NO_MOVE;
    at.alpha = alpha;
    at.beta = beta;
    at.depth = depth;
    at.excluded = excluded;
    at.expect_cut = expect_cut;
    at.improving = node->evaluation > node[-2].evaluation;
    at.best = NO_SCORE;
    at.best_move = CT_NO_MOVE;
    at.seen = at.quiet_count = 0;

    int extension = 0;
    if (engine->selective && !excluded) {
        if (!at.principal && !node->in_check && !is_mate_score(beta))
            at.best = prune_node(engine, node, &at);
        if (at.best == NO_SCORE && may_be_singular(engine, node, &at))
            extension = singular_extension(engine, node, &at);
        if (at.best != NO_SCORE)
            return at.best;
        /* A node that no earlier pass found a move for is seldom important. */
        at.depth -= depth >= 4 && !at.entry.move && node->ply;
    }

    search_moves(engine, node, &at, extension);
    if (!at.seen)
        return excluded ? alpha : node->in_check ? node->ply - CT_MATE_SCORE : 0;
    if (tabled && !engine->stopped && !excluded && (node->ply || engine->all_candidates))
        store_visit(engine, node, &at);
    return at.best;
}

static void start_tree(ct_engine *engine, ct_move_list *moves) {
    ct_fill_kinds(ct_root(engine));
    board_load(engine, ct_root(engine));
    list_all_moves(engine, ct_root(engine), moves);
}

/* Leaves the root's line empty unless a move beat `alpha`. Even after a stop, such a line and the
 * score are sound. */
static int search_tree(ct_engine *engine, int alpha, int beta, int depth) {
    ct_root(engine)->line_length = 0;
    return search_node(engine, ct_root(engine), alpha, beta, depth, false, CT_NO_MOVE);
}

#endif
