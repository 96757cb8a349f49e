#include "regress/deep_stimulus.h"

#include "chess/position.h"
#include "count/count.h"

/* ---- Boards ---- */

/* A king that can only step between two squares, beside a bishop and pawns that cannot move. */
static void cage(ct_position *position, int colour, int flip) {
    enum { A1 = 0, C1 = 2, B2 = 9, D2 = 11, B3 = 17, D3 = 19 };
    static const struct {
        int square, kind;
        bool theirs;
    } men[] = {{A1, CT_KING, false}, {C1, CT_BISHOP, false}, {B2, CT_PAWN, false},
               {D2, CT_PAWN, false}, {B3, CT_PAWN, true},    {D3, CT_PAWN, true}};
    for (size_t i = 0; i < sizeof men / sizeof *men; i++)
        ct_toggle_man(position, colour ^ men[i].theirs, men[i].kind,
                      men[i].square ^ flip ^ (colour == CT_BLACK ? 56 : 0));
}

static void add_man(ct_random *random, ct_position *position, int colour, int kind) {
    int square = (int)ct_random_below(random, 64);
    while (ct_occupied(position) >> square & 1)
        square = (square + 11) % 64;
    ct_toggle_man(position, colour, kind, square);
}

void ct_narrow_board(ct_random *random, ct_word_board *board) {
    ct_position position;
    do {
        const int first = (int)ct_random_below(random, 2);
        position =
            (ct_position){.side = (uint8_t)ct_random_below(random, 2), .en_passant = CT_NO_SQUARE};
        cage(&position, first, ct_random_one_in(random, 2) ? 7 : 0);
        if (ct_random_one_in(random, 4))
            add_man(random, &position, !first, CT_KING);
        else
            cage(&position, !first, ct_random_one_in(random, 2) ? 7 : 0);
        while (ct_random_one_in(random, 2))
            add_man(random, &position, (int)ct_random_below(random, 2),
                    ct_random_one_in(random, 4) ? (int)ct_random_below(random, CT_KING) : CT_PAWN);
    } while (ct_position_validate(&position, NULL) != CT_OK);
    ct_word_board_set(board, &position, CT_NO_SQUARE);
}

/* ---- Commands ---- */

/* The most plies in which no more than `most_moves` are played. */
static unsigned plies_within(const ct_position *position, uint64_t most_moves) {
    unsigned plies = 0;
    for (uint64_t moves = 0; plies < CT_DEPTH_MASK; plies++) {
        moves += ct_count_leaves(position, plies + 1, true);
        if (moves > most_moves)
            break;
    }
    return plies;
}

void ct_give_deep_walk(ct_stimulus *s) {
    enum { FEW_MOVES = 150, MOST_MOVES = 1200 };
    const bool walks = ct_one_in(s, 3), bulk = !walks && ct_one_in(s, 2);
    unsigned depth =
        plies_within(&s->board.position, ct_one_in(s, 8) ? MOST_MOVES : FEW_MOVES) + bulk;
    if (depth > CT_DEPTH_MASK)
        depth = CT_DEPTH_MASK;
    if (ct_one_in(s, 2))
        depth -= ct_below(s, depth + 1);
    const unsigned options = walks || bulk ? 0 : 1U << CHIP_PERFT_NO_BULK;
    ct_emit(s, walks ? CHIP_OP_WALK : CHIP_OP_PERFT, depth | options)->stop = 0;
}
