/* SCAN: what the other side forbids. */
#include "csim/model/rules.h"

/* Their sliders see through our king, which cannot hide behind itself. */
static plane attacked_squares(const model_geometry *geometry, const model_board *board,
                              plane king) {
    const plane blockers = board->occupied ^ king;
    plane attacked = pawn_threats(!board->black, board->theirs & board->of_kind[CHIP_KIND_PAWN]);
    for (plane men = board->theirs & board->of_kind[CHIP_KIND_KNIGHT]; men;)
        attacked |= geometry->from[take_square(&men)].knight;
    for (plane men = board->theirs & board->of_kind[CHIP_KIND_KING]; men;)
        attacked |= geometry->from[take_square(&men)].king;
#pragma GCC unroll 2
    for (model_axis axis = AXIS_FILE; axis < AXES; axis += 2)
        for (plane men = board->theirs & sliders_along(board, axis); men;) {
            const unsigned slider = take_square(&men);
            attacked |= axis_signal(geometry, slider, axis, blockers) |
                        axis_signal(geometry, slider, axis + 1, blockers);
        }
    return attacked;
}

/* `line` runs from our king, through our own men, to the first of theirs. If that one slides this
 * way, it checks when none of ours is between, and pins when just one is. */
static void follow_line(const model_board *board, model_axis axis, plane line,
                        model_threats *threats) {
    const plane slider = line & board->theirs & sliders_along(board, axis);
    const plane shields = line & board->ours;
    if (!slider || more_than_one(shields))
        return;
    if (!shields) {
        threats->checkers |= slider;
        threats->evasions |= line;
    }
    for (model_axis other = AXIS_FILE; other < AXES; other++)
        if (other != axis)
            threats->held.along[other] |= shields;
}

void ct_model_scan(const model_geometry *geometry, const model_board *board,
                   model_threats *threats) {
    const plane king = board->ours & board->of_kind[CHIP_KIND_KING];
    *threats = (model_threats){.playable = king && !more_than_one(king)};
    if (!threats->playable)
        return;
    const unsigned square = first_square(king);
    const model_wires *wires = &geometry->from[square];

    threats->danger = attacked_squares(geometry, board, king);
    threats->checkers =
        board->theirs & ((wires->knight & board->of_kind[CHIP_KIND_KNIGHT]) |
                         (pawn_threats(board->black, king) & board->of_kind[CHIP_KIND_PAWN]));
    threats->evasions = threats->checkers;
#pragma GCC unroll 4
    for (model_axis axis = AXIS_FILE; axis < AXES; axis++) {
        const plane sliders = board->theirs & sliders_along(board, axis);
        if (wires->rising[axis] & sliders)
            follow_line(board, axis, rising_signal(geometry, square, axis, board->theirs), threats);
        if (wires->falling[axis] & sliders)
            follow_line(board, axis, falling_signal(geometry, square, axis, board->theirs),
                        threats);
    }
}
