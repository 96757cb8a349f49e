#include "csim/model/board.h"

enum { FILE_C = 2, FILE_D = 3, FILE_F = 5, FILE_G = 6, STATE_BITS = 21 };

static void decode(model_board *board) {
    const plane *bits = board->kind_bits;
#pragma GCC unroll 8
    for (unsigned kind = 0; kind < KINDS; kind++)
        board->of_kind[kind] = (kind & 1 ? bits[0] : ~bits[0]) & (kind & 2 ? bits[1] : ~bits[1]) &
                               (kind & 4 ? bits[2] : ~bits[2]);
    board->occupied = ~board->of_kind[CHIP_KIND_NONE];
    board->ours = board->occupied & board->ours_register;
    board->theirs = board->occupied & ~board->ours_register;
    board->black = bit_field(board->state, CHIP_STATE_BLACK_TO_MOVE, 1);
}

/* Puts the man down on an empty square, or lifts it off its own. */
static inline void toggle(model_board *board, struct model_man man) {
    board->kind_bits[0] ^= (plane)(man.kind & 1) << man.square;
    board->kind_bits[1] ^= (plane)(man.kind >> 1 & 1) << man.square;
    board->kind_bits[2] ^= (plane)(man.kind >> 2 & 1) << man.square;
}

void ct_model_board_reset(model_board *board) {
    static const uint8_t back_rank[8] = {CHIP_KIND_ROOK,   CHIP_KIND_KNIGHT, CHIP_KIND_BISHOP,
                                         CHIP_KIND_QUEEN,  CHIP_KIND_KING,   CHIP_KIND_BISHOP,
                                         CHIP_KIND_KNIGHT, CHIP_KIND_ROOK};
    *board = (model_board){.ours_register = rank_plane(0) | rank_plane(1),
                           .state = (RIGHT_HOLDS | 7) << CHIP_STATE_WHITE_SHORT |
                                    RIGHT_HOLDS << CHIP_STATE_WHITE_LONG |
                                    (RIGHT_HOLDS | 7) << CHIP_STATE_BLACK_SHORT |
                                    RIGHT_HOLDS << CHIP_STATE_BLACK_LONG};
    for (uint8_t file = 0; file < 8; file++) {
        toggle(board, (struct model_man){back_rank[file], file});
        toggle(board, (struct model_man){CHIP_KIND_PAWN, 8 + file});
        toggle(board, (struct model_man){CHIP_KIND_PAWN, 48 + file});
        toggle(board, (struct model_man){back_rank[file], 56 + file});
    }
    decode(board);
}

void ct_model_load(model_board *board, unsigned word, uint64_t data) {
    if (word < 3)
        board->kind_bits[word] = data;
    else if (word == 3)
        board->ours_register = data;
    else
        board->state = bit_field(data, 0, STATE_BITS);
    decode(board);
}

model_change ct_model_change(const model_move *move, bool by_black) {
    model_change change = {.lifted[0] = {move->aggressor, move->source}};
    if (move->special && move->victim == CHIP_KIND_NONE) {
        const unsigned home = 8 * own_rank(by_black, 0);
        const bool short_side = move->target % 8 > move->source % 8;
        change.lifted[1] = (struct model_man){CHIP_KIND_ROOK, move->target};
        change.placed[0] =
            (struct model_man){CHIP_KIND_KING, home + (short_side ? FILE_G : FILE_C)};
        change.placed[1] =
            (struct model_man){CHIP_KIND_ROOK, home + (short_side ? FILE_F : FILE_D)};
        return change;
    }
    const uint8_t arrival = move->promotion ? (move->promotion + 1) % KINDS : move->aggressor;
    change.placed[0] = (struct model_man){arrival, move->target};
    change.captured =
        move->special
            ? (struct model_man){CHIP_KIND_PAWN, 8 * own_rank(by_black, 4) + move->target % 8}
            : (struct model_man){move->victim, move->target};
    return change;
}

/* Toggling is its own inverse, so this serves to make and to unmake. */
static inline void toggle_men(model_board *board, const model_change *change) {
    toggle(board, change->lifted[0]);
    toggle(board, change->placed[0]);
    toggle(board, change->captured);
    if (change->lifted[1].kind) {
        toggle(board, change->lifted[1]);
        toggle(board, change->placed[1]);
    }
}

static uint32_t castling_after(const model_board *board, const model_move *move) {
    uint32_t kept = 0;
#pragma GCC unroll 4
    for (unsigned place = 0; place < CHIP_STATE_EN_PASSANT; place += 4) {
        const unsigned right = bit_field(board->state, place, 4);
        const bool of_black = place >= CHIP_STATE_BLACK_SHORT;
        const unsigned rook = 8 * own_rank(of_black, 0) + (right & RIGHT_FILE);
        const bool king_moves = move->aggressor == CHIP_KIND_KING && of_black == board->black;
        const bool rook_touched = move->aggressor && (move->source == rook || move->target == rook);
        if (!king_moves && !rook_touched)
            kept |= right << place;
    }
    return kept;
}

void ct_model_make(model_board *board, const model_move *move) {
    const model_change change = ct_model_change(move, board->black);
    const bool double_step =
        move->aggressor == CHIP_KIND_PAWN && (move->source ^ move->target) == 16;
    const uint32_t en_passant = double_step ? RIGHT_HOLDS | move->target % 8 : 0;

    toggle_men(board, &change);
    board->ours_register = board->theirs ^ (plane)(change.captured.kind != 0)
                                               << change.captured.square;
    board->state = castling_after(board, move) | en_passant << CHIP_STATE_EN_PASSANT |
                   (uint32_t)!board->black << CHIP_STATE_BLACK_TO_MOVE;
    decode(board);
}

void ct_model_unmake(model_board *board, uint64_t undo) {
    const model_move move = move_in_word(undo);
    const model_change change = ct_model_change(&move, !board->black);
    plane moved = square_plane(change.lifted[0].square) ^ square_plane(change.placed[0].square);
    if (change.lifted[1].kind)
        moved ^= square_plane(change.lifted[1].square) ^ square_plane(change.placed[1].square);

    toggle_men(board, &change);
    board->ours_register = board->theirs ^ moved;
    board->state = bit_field(undo, CHIP_UNDO_RIGHTS, CHIP_STATE_BLACK_TO_MOVE) |
                   (uint32_t)!board->black << CHIP_STATE_BLACK_TO_MOVE;
    decode(board);
}
