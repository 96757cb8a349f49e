/* REACH: where our men can legally go, and in how many ways. */
#include "csim/model/rules.h"

typedef struct {
    const model_geometry *geometry;
    const model_board *board;
    const model_threats *threats;
    unsigned king;
    plane landing; /* empty, or with a man of theirs that can be taken */
    plane allowed; /* the same, where it also answers any check */
    plane reached;
    unsigned moves;
} reach;

/* Each square in `targets` is one move. */
static inline void add(reach *r, plane targets) {
    r->reached |= targets & r->allowed;
    r->moves += population(targets & r->allowed);
}

static inline void add_pawns(reach *r, plane targets) {
    const plane promotions = targets & r->allowed & rank_plane(own_rank(r->board->black, 7));
    add(r, targets);
    if (promotions)
        r->moves += 3 * population(promotions);
}

static void reach_with_pawns(reach *r) {
    const model_board *board = r->board;
    const plane *held = r->threats->held.along;
    const plane pawns = board->ours & board->of_kind[CHIP_KIND_PAWN];
    const plane one_step = step_ahead(board->black, pawns & ~held[AXIS_FILE]) & ~board->occupied;
    const plane two_steps = step_ahead(board->black, one_step) & ~board->occupied &
                            rank_plane(own_rank(board->black, 3));
    add_pawns(r, one_step | two_steps);
    for (model_axis axis = AXIS_DIAG; axis <= AXIS_ANTI; axis++)
        add_pawns(r, pawn_strikes(board->black, axis, pawns & ~held[axis]) & board->theirs);
}

static inline plane slide(const reach *r, unsigned slider, model_axis axis) {
    return holds(r->threats->held.along[axis], slider)
               ? 0
               : axis_signal(r->geometry, slider, axis, r->board->occupied);
}

static void reach_with_pieces(reach *r) {
    const model_board *board = r->board;
    const plane pinned = r->threats->held.along[AXIS_FILE] | r->threats->held.along[AXIS_RANK];
    for (plane men = board->ours & board->of_kind[CHIP_KIND_KNIGHT] & ~pinned; men;)
        add(r, r->geometry->from[take_square(&men)].knight);
#pragma GCC unroll 2
    for (model_axis axis = AXIS_FILE; axis < AXES; axis += 2)
        for (plane men = board->ours & sliders_along(board, axis); men;) {
            const unsigned slider = take_square(&men);
            add(r, slide(r, slider, axis) | slide(r, slider, axis + 1));
        }
}

/* Whether a slider of theirs would reach `square` if the men stood on `occupied`. */
static bool is_exposed(const reach *r, unsigned square, plane occupied) {
    plane sliders = 0;
    for (model_axis axis = AXIS_FILE; axis < AXES; axis++)
        sliders |= axis_signal(r->geometry, square, axis, occupied) & sliders_along(r->board, axis);
    return (sliders & r->board->theirs) != 0;
}

/* En passant changes three squares, so the model tries it and looks at the king. */
static plane reach_en_passant(reach *r) {
    const model_board *board = r->board;
    const unsigned right = bit_field(board->state, CHIP_STATE_EN_PASSANT, 4);
    if (!(right & RIGHT_HOLDS))
        return 0;
    const plane pawns = board->of_kind[CHIP_KIND_PAWN];
    const plane victim =
        square_plane(8 * own_rank(board->black, 4) + (right & RIGHT_FILE)) & board->theirs & pawns;
    const plane goal = step_ahead(board->black, victim) & ~board->occupied;
    const plane unblockable = r->threats->checkers & (pawns | board->of_kind[CHIP_KIND_KNIGHT]);
    if (!goal || (unblockable & ~victim))
        return 0;

    plane target = 0;
    for (plane takers = (step_east(victim) | step_west(victim)) & board->ours & pawns; takers;) {
        const plane taker = square_plane(take_square(&takers));
        if (!is_exposed(r, r->king, board->occupied ^ taker ^ victim ^ goal)) {
            target = goal;
            r->moves++;
        }
    }
    return target;
}

static plane stretch(unsigned from, unsigned to) {
    const unsigned low = from < to ? from : to, high = from < to ? to : from;
    return (EVERY_SQUARE << low) & (EVERY_SQUARE >> (63 - high));
}

/* The rook's square if the right can be used now, else nothing. */
static inline plane castling_target(const reach *r, bool short_side, bool chess960) {
    const model_board *board = r->board;
    const unsigned place = (board->black ? CHIP_STATE_BLACK_SHORT : CHIP_STATE_WHITE_SHORT) +
                           (short_side ? 0 : CHIP_STATE_WHITE_LONG);
    const unsigned right = bit_field(board->state, place, 4);
    const unsigned home = 8 * own_rank(board->black, 0);
    const unsigned king = r->king, rook = home + (right & RIGHT_FILE);
    if (!(right & RIGHT_HOLDS) || king / 8 != home / 8 || (rook > king) != short_side ||
        !holds(board->ours & board->of_kind[CHIP_KIND_ROOK], rook))
        return 0;
    if (!chess960 && (king != home + 4 || rook != home + (short_side ? 7 : 0)))
        return 0;

    const unsigned king_goal = home + (short_side ? 6 : 2), rook_goal = home + (short_side ? 5 : 3);
    const plane others = board->occupied ^ square_plane(king) ^ square_plane(rook);
    const plane walk = stretch(king, king_goal);
    if (((walk | stretch(rook, rook_goal)) & others) || (walk & r->threats->danger))
        return 0;
    /* In Chess960 the rook itself may have shielded the king's goal. */
    return is_exposed(r, king_goal, others | square_plane(rook_goal)) ? 0 : square_plane(rook);
}

unsigned ct_model_reach(const model_geometry *geometry, const model_board *board,
                        const model_threats *threats, bool chess960, model_targets *targets) {
    *targets = (model_targets){.held = threats->held};
    if (!threats->playable)
        return 0;
    const plane kings = board->of_kind[CHIP_KIND_KING];
    reach r = {geometry, board, threats, .king = first_square(board->ours & kings),
               .landing = ~(board->ours | kings | board->of_kind[CHIP_KIND_WALL])};
    r.allowed = !threats->checkers                 ? r.landing
                : more_than_one(threats->checkers) ? 0
                                                   : r.landing & threats->evasions;
    reach_with_pawns(&r);
    reach_with_pieces(&r);
    targets->of_men = r.reached;
    targets->en_passant = reach_en_passant(&r);
    targets->of_king = (geometry->from[r.king].king & r.landing & ~threats->danger) |
                       castling_target(&r, true, chess960) | castling_target(&r, false, chess960);
    return r.moves + population(targets->of_king);
}
