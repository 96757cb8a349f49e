/* How much of a game's clock one move may take. */
#ifndef CT_ENGINE_TIME_SHARE_H
#define CT_ENGINE_TIME_SHARE_H

#include "chiptest/search.h"

#include <math.h>

/* In seconds. `overhead` is what a move may lose outside the search. */
typedef struct {
    double left, increment, overhead;
    int64_t moves_to_go; /* 0: the rest of the game */
} ct_game_clock;

enum {
    CT_MOVES_TO_PLAN_FOR = 22,
    CT_OVERHEADS_IN_RESERVE = 10 /* a long game runs the clock down to these, for a stall to take */
};

#define CT_SHORTEST_SECONDS 1e-4

/* Sets the request's two times. The increment arrives only after the move, so the hard limit is a
 * share of the time in hand. */
static inline void ct_share_time(const ct_game_clock *game, ct_search_request *request) {
    const double in_hand = game->left - game->overhead;
    const double moves = game->moves_to_go
                             ? fmin((double)game->moves_to_go, 2 * CT_MOVES_TO_PLAN_FOR)
                             : CT_MOVES_TO_PLAN_FOR;
    const double reserve = fmin(moves - 1, CT_OVERHEADS_IN_RESERVE) * game->overhead;
    const double even_share = (in_hand - reserve) / moves + 0.75 * fmax(game->increment, 0);
    const double target = fmax(even_share, in_hand / (8 * moves));
    const double most = in_hand * (game->moves_to_go == 1 ? 0.8 : 0.4);
    request->seconds = fmax(fmin(4 * target, most), CT_SHORTEST_SECONDS);
    request->target_seconds = fmax(fmin(target, request->seconds), CT_SHORTEST_SECONDS);
}

#endif
