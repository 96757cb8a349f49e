/* What black's men do to white's king, in a vector of positions. A branch here only skips work
 * that no lane needs. */
#ifndef CT_COUNT_KERNEL_THREATS_H
#define CT_COUNT_KERNEL_THREATS_H

#include "chess/legality.h"
#include "count/kernel/batch.h"
#include "count/kernel/rays.h"

/* What follows from white's king and rights alone. */
typedef struct {
    uint64_t king, pawn_checks;
    ct_square_lines lines;
    uint64_t above, below; /* the squares with higher and with lower numbers */
    uint64_t low_ranks;    /* from elsewhere, only a slide southwards comes next to the king */
    uint64_t close_ranks;  /* from elsewhere, no pawn, knight or king comes next to it */
    ct_castling_path paths[2];
} king_frame;

CT_INLINE uint64_t ranks_up_to(int rank) {
    return rank >= 7 ? ~UINT64_C(0) : ct_bit(8 * rank + 8) - 1;
}

CT_INLINE king_frame frame_of(uint64_t king, uint64_t rooks) {
    const int square = ct_first_square(king);
    king_frame frame = {.king = king,
                        .pawn_checks = ct_pawn_attacks(CT_WHITE, king),
                        .lines = ct_lines_of[square],
                        .above = -king,
                        .below = king - 1,
                        .low_ranks = ranks_up_to(square / 8 + 1),
                        .close_ranks = ranks_up_to(square / 8 + 3)};
    for (int i = 0; i < 2 && rooks; i++)
        frame.paths[i] = ct_castling_path_of(square, ct_pop_square(&rooks));
    return frame;
}

typedef struct {
    lanes white, occupied; /* `occupied` lacks white's king */
    lanes diagonal, straight, knights, pawns, black_king, rights;
} boards;

CT_INLINE boards load_boards(const batch *waiting, size_t first) {
    const lanes diagonal = load_lanes(&waiting->planes[DIAGONAL][first]);
    const lanes straight = load_lanes(&waiting->planes[STRAIGHT][first]);
    const lanes stepper = load_lanes(&waiting->planes[STEPPER][first]);
    return (boards){.white = load_lanes(&waiting->planes[WHITE_MEN][first]),
                    .occupied = diagonal | straight | stepper,
                    .diagonal = diagonal & ~stepper,
                    .straight = straight & ~stepper,
                    .knights = diagonal & stepper,
                    .pawns = stepper & ~(diagonal | straight),
                    .black_king = straight & stepper,
                    .rights = load_lanes(&waiting->planes[RIGHTS][first])};
}

typedef struct {
    lanes attacked; /* complete only on and next to white's king, and along its rank */
    lanes checkers;
    lanes shields; /* seen by the king and by a slider opposite: a pinned man, or a check's path */
} threats;

CT_INLINE void add_slider_threats(threats *found, const boards *men, lanes sliders, uint64_t line,
                                  const king_frame *frame, direction way) {
    const lanes attacks = slide(sliders, men->occupied, way);
    const lanes seen = sight(line & (way < 0 ? frame->above : frame->below), men->occupied, -way);
    found->attacked |= attacks;
    found->checkers |= seen & sliders;
    found->shields |= seen & attacks;
}

CT_INLINE threats find_threats(const boards *men, const king_frame *frame) {
    const ct_square_lines *lines = &frame->lines;
    const lanes black = ~men->white, low = every_lane(frame->low_ranks);
    threats found = {{0}, {0}, {0}};
    if (meet(men->diagonal, black)) {
        const lanes diagonal = men->diagonal & black;
        add_slider_threats(&found, men, diagonal, lines->diagonal, frame, SOUTH_WEST);
        add_slider_threats(&found, men, diagonal, lines->antidiagonal, frame, SOUTH_EAST);
        if (meet(diagonal, low)) {
            add_slider_threats(&found, men, diagonal, lines->diagonal, frame, NORTH_EAST);
            add_slider_threats(&found, men, diagonal, lines->antidiagonal, frame, NORTH_WEST);
        }
    }
    if (meet(men->straight, black)) {
        const lanes straight = men->straight & black;
        add_slider_threats(&found, men, straight, lines->file, frame, SOUTH);
        if (meet(straight, low)) {
            add_slider_threats(&found, men, straight, lines->file, frame, NORTH);
            add_slider_threats(&found, men, straight, lines->rank, frame, EAST);
            add_slider_threats(&found, men, straight, lines->rank, frame, WEST);
        }
    }
    const lanes pawns = men->pawns & black, knights = men->knights & black;
    found.attacked |= step(pawns, SOUTH_EAST) | step(pawns, SOUTH_WEST);
    found.checkers |= pawns & frame->pawn_checks;
    if (meet(knights, every_lane(frame->close_ranks))) {
        found.attacked |= knight_attacks(knights);
        found.checkers |= knights & lines->knight;
    }
    if (meet(men->black_king, every_lane(frame->close_ranks)))
        found.attacked |= king_attacks(men->black_king);
    return found;
}

#endif
