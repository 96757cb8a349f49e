#include "datasets/line/distance.h"

#include "chess/position.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { NEVER = 255, EFFORT_OF_CAPTURE = 3, EFFORT_OF_RIGHT = 1 };

static uint64_t steps_of(int colour, int kind, int square) {
    if (kind != CT_PAWN)
        return ct_piece_attacks(kind, square, 0);
    const uint64_t step = ct_forward(colour, ct_bit(square));
    const uint64_t third_rank = colour == CT_WHITE ? CT_RANK_1 << 16 : CT_RANK_1 << 40;
    return step | ct_forward(colour, step & third_rank) | ct_pawn_attacks(colour, ct_bit(square));
}

/* Extends the distances that are there to every square that moves can reach. */
static void spread(int colour, int kind, uint8_t moves[64]) {
    for (int distance = 0, farthest = 0; distance <= farthest; distance++)
        for (int square = 0; square < 64; square++) {
            farthest = moves[square] == NEVER ? farthest : MAX(farthest, moves[square]);
            if (moves[square] != distance)
                continue;
            farthest = MAX(farthest, distance + 1);
            for (uint64_t steps = steps_of(colour, kind, square); steps;) {
                const int next = ct_pop_square(&steps);
                moves[next] = (uint8_t)MIN(moves[next], distance + 1);
            }
        }
}

static void measure_kind(ct_distances *self, int colour, int kind) {
    const ct_position *root = &self->root;
    uint8_t *own = self->own[colour][kind], *promoted = self->promoted[colour][kind];
    self->men[colour][kind] = (uint8_t)ct_count_squares(ct_men(root, colour, kind));
    for (uint64_t men = ct_men(root, colour, kind); men;)
        own[ct_pop_square(&men)] = 0;
    const int king = ct_king_square(root, colour);
    for (uint64_t rooks = root->castling & root->colours[colour]; kind == CT_KING && rooks;) {
        const int castled = ct_castled_king(king, ct_pop_square(&rooks));
        own[castled] = MIN(own[castled], 1);
    }
    spread(colour, kind, own);
    for (uint64_t last = ct_home_rank(!colour); kind != CT_PAWN && kind != CT_KING && last;) {
        const int square = ct_pop_square(&last);
        promoted[square] = self->own[colour][CT_PAWN][square];
    }
    spread(colour, kind, promoted);
}

void ct_distances_from(const ct_position *root, ct_distances *distances) {
    memset(distances, NEVER, sizeof *distances);
    distances->root = *root;
    for (int colour = CT_WHITE; colour <= CT_BLACK; colour++)
        for (int kind = CT_PAWN; kind <= CT_KING; kind++)
            measure_kind(distances, colour, kind);
}

/* The fewest captures that take the root's pawns to these files; there are no more of these. In
 * the order of their files, the best matching has no crossing. */
static int pawn_captures(uint64_t root, uint64_t pawns) {
    int files[2][48], counts[2] = {0, 0}, least[48 + 1] = {0};
    const uint64_t moved[2] = {root & ~pawns, pawns & ~root};
    for (int file = 0; file < 8; file++)
        for (int which = 0; which < 2; which++)
            for (uint64_t left = moved[which] & CT_FILE_A << file; left; left &= left - 1)
                files[which][counts[which]++] = file;
    /* least[skipped]: for the pawns so far, with up to that many of the root's left out. */
    const int spare = counts[0] - counts[1];
    for (int pawn = 0; pawn < counts[1]; pawn++)
        for (int skipped = 0; skipped <= spare; skipped++) {
            least[skipped] += abs(files[0][pawn + skipped] - files[1][pawn]);
            least[skipped] = skipped ? MIN(least[skipped], least[skipped - 1]) : least[0];
        }
    return least[spare];
}

/* The fewest moves of one side; NEVER or more if there is no way. */
static int moves_of(const ct_distances *self, const ct_position *position, int colour,
                    int captures) {
    const ct_position *root = &self->root;
    const uint64_t pawns = ct_men(position, colour, CT_PAWN);
    const int pawns_gone = self->men[colour][CT_PAWN] - ct_count_squares(pawns);
    if (pawns_gone < 0 || pawn_captures(ct_men(root, colour, CT_PAWN), pawns) > captures)
        return NEVER;
    int moves = 0, promotions = 0;
    for (int kind = CT_PAWN; kind <= CT_KING; kind++) {
        uint64_t men = ct_men(position, colour, kind);
        const int extra = MAX(0, ct_count_squares(men) - self->men[colour][kind]);
        int least_detour = NEVER;
        while (men) {
            const int square = ct_pop_square(&men);
            const int promoted = pawns_gone ? self->promoted[colour][kind][square] : NEVER;
            const int fewest = MIN(self->own[colour][kind][square], promoted);
            moves += fewest;
            least_detour = MIN(least_detour, promoted - fewest);
        }
        moves += extra * least_detour;
        promotions += extra;
    }
    /* Castling moves a rook for nothing. */
    const uint64_t rights = root->castling & root->colours[colour];
    const bool may_have_castled = rights && !(position->castling & position->colours[colour]);
    if (promotions > pawns_gone)
        return NEVER;
    if (may_have_castled && moves > 1 && moves < NEVER &&
        (ct_men(position, colour, CT_ROOK) & ~ct_men(root, colour, CT_ROOK)))
        moves--;
    return moves;
}

ct_distance ct_distance_to(const ct_distances *distances, const ct_position *position) {
    const ct_position *root = &distances->root;
    ct_distance distance = {0};
    if (position->castling & ~root->castling)
        return distance;
    int moves[2];
    for (int colour = CT_WHITE; colour <= CT_BLACK; colour++) {
        const int captures =
            ct_count_squares(root->colours[!colour]) - ct_count_squares(position->colours[!colour]);
        const int travel = moves_of(distances, position, colour, captures);
        if (travel >= NEVER)
            return distance;
        moves[colour] = MAX(travel, captures);
        distance.effort += (unsigned)(travel + EFFORT_OF_CAPTURE * captures);
    }
    distance.effort += EFFORT_OF_RIGHT * ct_count_squares(root->castling & ~position->castling);
    /* The root's side makes the first move, and one more than the other if the turn has changed. */
    const int odd = position->side != root->side;
    distance.plies = (unsigned)(2 * MAX(moves[root->side] - odd, moves[!root->side]) + odd);
    distance.possible = true;
    return distance;
}
