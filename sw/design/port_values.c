#include "design/port_values.h"

#include "base/error.h"
#include "chess/movegen.h"
#include "chess/notation.h"
#include "chess/position.h"
#include "design/pseudo_legal.h"

_Static_assert((int)CT_DESIGN_MOST_MOVES <= (int)CT_MAX_MOVES, "a list holds any reply");

/* At the ports a man is his kind plus one, and BLACK more if he is black. */
enum { BLACK = 8, KING_FILE = 4 };

/* A design is not shown the rights to moves that it leaves out. */
static ct_shown_board as_shown(const ct_design_claims *claims, ct_shown_board board) {
    if (claims->left_out & CT_RULE_CASTLING)
        board.position.castling = 0;
    if (claims->left_out & CT_RULE_EN_PASSANT)
        board.passed = CT_NO_SQUARE;
    return board;
}

ct_design_request ct_design_request_of(const ct_design_claims *claims,
                                       const ct_shown_board *board) {
    const ct_shown_board shown = as_shown(claims, *board);
    const ct_position *position = &shown.position;
    ct_design_request request = {
        .black = position->side == CT_BLACK,
        .castling = ct_castling_rights(position),
        .en_passant = shown.passed == CT_NO_SQUARE ? 0 : 1U << shown.passed % 8,
        .max_cycles = claims->max_cycles,
    };
    for (uint64_t men = ct_occupied(position); men;) {
        const int square = ct_pop_square(&men);
        const int man = ct_kind_at(position, square) + 1 + BLACK * ct_colour_at(position, square);
        request.board[square / 8] |= (uint32_t)man << 4 * (square % 8);
    }
    return request;
}

/* The square of the rook that the move castles with, in either spelling; or CT_NO_SQUARE. */
static int castling_rook(const ct_position *position, ct_streamed_move move) {
    const int us = position->side, corner = ct_first_square(ct_home_rank(us));
    const int rook = move.to > move.from ? corner + 7 : corner;
    const bool castles = move.from == corner + KING_FILE &&
                         move.from == ct_king_square(position, us) &&
                         (move.to == rook || move.to == ct_castled_king(move.from, rook));
    return castles && ct_men(position, us, CT_ROOK) & ct_bit(rook) ? rook : CT_NO_SQUARE;
}

/* Why the outputs cannot be written as a move, or NULL. */
static const char *nonsense_in(const ct_position *position, ct_streamed_move move) {
    const uint64_t ours = position->colours[position->side];
    if (move.from >= CT_NO_SQUARE || move.to >= CT_NO_SQUARE)
        return "leaves the board";
    if (!(ct_occupied(position) & ct_bit(move.from)))
        return "starts on an empty square";
    if (!(ours & ct_bit(move.from)))
        return "moves a man of the side that is not to move";
    if (move.from == move.to)
        return "goes nowhere";
    if (ours & ct_bit(move.to) && castling_rook(position, move) == CT_NO_SQUARE)
        return "takes a man of its own side";
    if (move.promotion && (move.promotion - 1 < CT_KNIGHT || move.promotion - 1 > CT_QUEEN))
        return "promotes to no knight (2), bishop (3), rook (4) or queen (5)";
    return NULL;
}

static ct_status refuse(const ct_design_reply *reply, unsigned index, const char *fault,
                        ct_error *error) {
    const ct_streamed_move move = reply->moves[index];
    return CT_FAIL(error, CT_FAILED,
                   "the design's move %u, %s%s (from_o %u, to_o %u, promotion_o %u), %s", index + 1,
                   ct_square_name(move.from % 64), ct_square_name(move.to % 64), move.from, move.to,
                   move.promotion, fault);
}

static ct_move move_of(const ct_design_claims *claims, const ct_position *position,
                       ct_streamed_move move) {
    const int rook = castling_rook(position, move);
    const bool queens = claims->left_out & (CT_RULE_PROMOTION | CT_RULE_UNDERPROMOTION) &&
                        position->kinds[CT_PAWN] & ct_bit(move.from) &&
                        ct_home_rank(!position->side) & ct_bit(move.to);
    const int unnamed = queens ? CT_QUEEN : 0;
    return ct_move_of(move.from, rook == CT_NO_SQUARE ? move.to : rook,
                      move.promotion ? move.promotion - 1 : unnamed);
}

static bool is_excused(const ct_design_claims *claims, const ct_shown_board *shown, ct_move move) {
    const bool left_out = claims->left_out & CT_RULE_PROMOTION && ct_move_promotion(move);
    if (!left_out && !claims->pseudo_legal)
        return false;
    if (ct_is_legal(&shown->position, move))
        return left_out;
    return claims->pseudo_legal && ct_is_pseudo_legal(shown, move);
}

ct_status ct_design_read_moves(const ct_design_claims *claims, const ct_shown_board *board,
                               const ct_design_reply *reply, ct_move_list *list, ct_error *error) {
    const ct_shown_board shown = as_shown(claims, *board);
    ct_move_list excused;
    list->count = excused.count = 0;
    for (unsigned i = 0; i < reply->count; i++) {
        const char *nonsense = nonsense_in(&board->position, reply->moves[i]);
        if (nonsense)
            return refuse(reply, i, nonsense, error);
        const ct_move move = move_of(claims, &board->position, reply->moves[i]);
        for (unsigned earlier = 0; earlier < excused.count; earlier++)
            if (excused.moves[earlier] == move)
                return refuse(reply, i, "repeats an earlier one", error);
        ct_move_list *into = is_excused(claims, &shown, move) ? &excused : list;
        into->moves[into->count++] = move;
    }
    return CT_OK;
}
