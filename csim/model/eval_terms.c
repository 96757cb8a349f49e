/* The counted terms of docs/evaluation.md, man by man. */
#include "csim/model/eval.h"

enum {
    DOUBLED,
    ISOLATED,
    CONNECTED,
    PASSED,
    PASSED_FIFTH,
    PASSED_SIXTH,
    KNIGHT_MOBILITY,
    DIAGONAL_MOBILITY,
    STRAIGHT_MOBILITY,
    CONTROL,
    PINS,
    THREATS,
    KING_PRESSURE,
    SHELTER,
    OPEN_FILES,
    BISHOP_PAIR
};

typedef struct {
    bool black;
    plane men, pawns;
    plane by_pawns, by_knights, diagonally, straight, attacks;
    plane zone, pinned;
} army;

static plane men_of(const model_board *board, bool black) {
    return black == board->black ? board->ours : board->theirs;
}

static plane file_through(unsigned square) {
    return (plane)0x0101010101010101 << square % 8;
}

static plane sideways(plane squares) {
    return step_east(squares) | step_west(squares);
}

static void count_pawn(unsigned square, bool black, plane own, plane enemy, int *counts) {
    const plane pawn = square_plane(square), file = file_through(square);
    const plane ahead = file & (black ? pawn - 1 : ~(pawn - 1) ^ pawn);
    const unsigned rank = own_rank(black, square / 8);
    counts[DOUBLED] += (own & file & ~ahead & ~pawn) != 0;
    counts[ISOLATED] += !(own & sideways(file));
    counts[CONNECTED] += (own & sideways(pawn | step_ahead(!black, pawn))) != 0;
    if (rank >= 1 && rank <= 5 && !(enemy & (ahead | sideways(ahead))))
        counts[rank == 5 ? PASSED_SIXTH : rank == 4 ? PASSED_FIFTH : PASSED]++;
}

void ct_model_count_pawn_terms(const model_board *board, int leads[MODEL_TERMS]) {
    const plane pawns = board->of_kind[CHIP_KIND_PAWN];
    int counts[2][MODEL_PAWN_TERMS] = {{0}};
    for (int black = 0; black < 2; black++) {
        const plane own = pawns & men_of(board, black);
        for (plane rest = own; rest;)
            count_pawn(take_square(&rest), black, own, pawns ^ own, counts[black]);
    }
    for (int term = 0; term < MODEL_PAWN_TERMS; term++)
        leads[term] = counts[0][term] - counts[1][term];
}

/* A king's nearest neighbours along an axis, where the next man beyond is an enemy slider. */
static plane pinned_along(const model_geometry *geometry, const model_board *board, plane own,
                          unsigned king, model_axis axis) {
    const plane enemies = sliders_along(board, axis) & ~own;
    const model_wires *wires = &geometry->from[king];
    plane pinned = 0;
    if (wires->rising[axis] & enemies) {
        const plane shield = rising_signal(geometry, king, axis, board->occupied) & own;
        if (shield &&
            (rising_signal(geometry, first_square(shield), axis, board->occupied) & enemies))
            pinned |= shield;
    }
    if (wires->falling[axis] & enemies) {
        const plane shield = falling_signal(geometry, king, axis, board->occupied) & own;
        if (shield &&
            (falling_signal(geometry, first_square(shield), axis, board->occupied) & enemies))
            pinned |= shield;
    }
    return pinned;
}

static army muster(const model_geometry *geometry, const model_board *board, bool black) {
    army side = {.black = black, .men = men_of(board, black)};
    side.pawns = side.men & board->of_kind[CHIP_KIND_PAWN];
    side.by_pawns = pawn_threats(black, side.pawns);
    for (plane men = side.men & board->of_kind[CHIP_KIND_KNIGHT]; men;)
        side.by_knights |= geometry->from[take_square(&men)].knight;
    for (model_axis axis = AXIS_FILE; axis < AXES; axis++)
        for (plane men = side.men & sliders_along(board, axis); men;)
            *(axis <= AXIS_RANK ? &side.straight : &side.diagonally) |=
                axis_signal(geometry, take_square(&men), axis, board->occupied);
    side.attacks = side.by_pawns | side.by_knights | side.diagonally | side.straight;

    for (plane kings = side.men & board->of_kind[CHIP_KIND_KING]; kings;) {
        const unsigned king = take_square(&kings);
        const plane around = geometry->from[king].king;
        side.attacks |= around;
        side.zone |= square_plane(king) | around | step_ahead(black, around);
        for (model_axis axis = AXIS_FILE; axis < AXES; axis++)
            side.pinned |= pinned_along(geometry, board, side.men, king, axis);
    }
    return side;
}

static void count_pieces(const model_board *board, const army *us, const army *them,
                         unsigned counts[MODEL_TERMS]) {
    const plane *of_kind = board->of_kind;
    const plane room = ~us->men & ~them->by_pawns;
    const plane uncontested = us->attacks & ~them->attacks;
    const plane pieces = of_kind[CHIP_KIND_KNIGHT] | of_kind[CHIP_KIND_BISHOP] |
                         of_kind[CHIP_KIND_ROOK] | of_kind[CHIP_KIND_QUEEN];
    counts[KNIGHT_MOBILITY] = population(us->by_knights & room);
    counts[DIAGONAL_MOBILITY] = population(us->diagonally & room);
    counts[STRAIGHT_MOBILITY] = population(us->straight & room);
    counts[CONTROL] = population(us->black ? uncontested << 32 : uncontested >> 32);
    counts[PINS] = population(them->pinned);
    counts[THREATS] = population(them->men & pieces & (us->by_pawns | uncontested));
    counts[KING_PRESSURE] = population(us->attacks & them->zone);
    counts[SHELTER] = population(us->pawns & us->zone);

    for (plane rooks = us->men & of_kind[CHIP_KIND_ROOK]; rooks;)
        counts[OPEN_FILES] += !(us->pawns & file_through(take_square(&rooks)));
    unsigned shades = 0;
    for (plane bishops = us->men & of_kind[CHIP_KIND_BISHOP]; bishops;) {
        const unsigned square = take_square(&bishops);
        shades |= 1U << (square / 8 + square) % 2;
    }
    counts[BISHOP_PAIR] = shades == 3;
}

void ct_model_count_piece_terms(const model_geometry *geometry, const model_board *board,
                                int leads[MODEL_TERMS]) {
    const army white = muster(geometry, board, false), black = muster(geometry, board, true);
    unsigned of_white[MODEL_TERMS] = {0}, of_black[MODEL_TERMS] = {0};
    count_pieces(board, &white, &black, of_white);
    count_pieces(board, &black, &white, of_black);
    for (int term = MODEL_PAWN_TERMS; term < MODEL_TERMS; term++)
        leads[term] = (int)of_white[term] - (int)of_black[term];
}
