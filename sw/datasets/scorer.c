#include "datasets/scorer.h"

#include "base/error.h"
#include "base/memory.h"
#include "chess/movegen.h"
#include "chiptest/evaluation.h"

/* The table is cleared for each position, so a shallow search gets a small one. */
static unsigned hash_megabytes(unsigned depth) {
    return depth <= 10 ? 1 : 16;
}

ct_status ct_scorer_check(unsigned depth, ct_error *error) {
    if (depth > CT_MAX_SEARCH_DEPTH)
        return CT_FAIL(error, CT_BAD_INPUT, "a search's depth is at most %d", CT_MAX_SEARCH_DEPTH);
    return CT_OK;
}

uint64_t ct_scorer_bytes(unsigned depth) {
    return depth ? CT_HUGE_PAGE + ((uint64_t)hash_megabytes(depth) << 20) : 0;
}

static int static_score(const ct_position *position) {
    ct_move_list moves;
    ct_generate(position, &moves);
    if (moves.count)
        return ct_evaluate(position, ct_default_weights());
    return ct_in_check(position) ? -CT_MATE_SCORE : 0;
}

ct_status ct_score_position(ct_scorer *scorer, const ct_position *position, ct_scored *scored,
                            ct_error *error) {
    if (!scorer->depth) {
        *scored = (ct_scored){.score = static_score(position)};
        return CT_OK;
    }
    if (!scorer->engine)
        CT_TRY(ct_engine_open(hash_megabytes(scorer->depth), &scorer->engine, error));
    ct_engine_clear(scorer->engine);
    const ct_search_request request = {.position = *position, .depth = scorer->depth};
    ct_search_line line;
    CT_TRY(ct_engine_search(scorer->engine, &request, &line, error));
    *scored = (ct_scored){line.score, line.length ? line.moves[0] : CT_NO_MOVE};
    return CT_OK;
}

void ct_scorer_close(ct_scorer *scorer) {
    ct_engine_close(scorer->engine);
    scorer->engine = NULL;
}
