#include "compare/faulty/board.h"

#include <string.h>

const int WAYS[16][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1},   {1, -1},  {-1, -1}, {-1, 1},
                         {1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1},  {-1, 2}};

static bool attacks_along(char kind, bool black, int way, int distance) {
    if (way >= 8 || kind == 'n')
        return way >= 8 && kind == 'n';
    if (kind == 'p')
        return distance == 1 && way >= 4 && WAYS[way][1] == (black ? 1 : -1);
    if (kind == 'k')
        return distance == 1 && !planted[kings_may_touch];
    return kind == 'q' || kind == (way < 4 ? 'r' : 'b');
}

int attackers(const board *b, int square, bool black, const char *kinds) {
    int count = 0;
    for (int way = 0; way < 16; way++) {
        int at = step(square, WAYS[way][0], WAYS[way][1]), distance = 1;
        for (; way < 8 && at != NOWHERE && !b->men[at]; distance++)
            at = step(at, WAYS[way][0], WAYS[way][1]);
        count += at != NOWHERE && is_of(b, at, black) &&
                 attacks_along(kind_at(b, at), black, way, distance) &&
                 (!kinds || strchr(kinds, kind_at(b, at)));
    }
    return count;
}

static int checks(const board *b, const char *kinds) {
    const char *king = memchr(b->men, man_of('k', b->black), sizeof b->men);
    return king ? attackers(b, (int)(king - b->men), !b->black, kinds) : 0;
}

static bool is_safe_for_king(const board *b, const board *after, move m) {
    if ((planted[castling_into_check] && m.castling) ||
        (planted[king_takes_defended_man] && b->men[m.to]))
        return true;
    return !attackers(planted[king_shields_its_retreat] ? b : after, m.to, !b->black, NULL);
}

bool is_safe(const board *b, move m) {
    board after = *b;
    after.men[m.from] = 0;
    if (planted[pinned_man_never_moves] && kind_at(b, m.from) != 'k' &&
        checks(&after, NULL) > checks(b, NULL))
        return false;
    after.men[m.to] = b->men[m.from];
    if (kind_at(b, m.from) == 'k')
        return is_safe_for_king(b, &after, m);

    if (m.en_passant && checks(b, NULL)) {
        if (planted[en_passant_not_in_check] || planted[en_passant_in_any_check])
            return planted[en_passant_in_any_check];
    } else if (m.en_passant && planted[en_passant_clears_rank]) {
        return !checks(&after, NULL);
    }
    if (m.en_passant)
        after.men[m.to ^ 8] = 0;
    if (planted[double_check_as_single] && checks(b, NULL) == 2)
        return checks(&after, NULL) < 2;
    return !checks(&after, planted[no_diagonal_pins] && !checks(b, NULL) ? "rq" : NULL);
}
