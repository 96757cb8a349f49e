#include "chess/random_position.h"

#include "chess/movegen.h"
#include "chess/position.h"

enum { LONGEST_GAME = 120 };

static int random_square(ct_random *random, uint64_t squares) {
    for (uint32_t skip = ct_random_below(random, (uint32_t)ct_count_squares(squares)); skip; skip--)
        squares &= squares - 1;
    return ct_first_square(squares);
}

/* Chess960's arrays, and those with both bishops on one colour. */
static void shuffle_back_ranks(ct_random *random, ct_position *position) {
    static const int free_kinds[] = {CT_KNIGHT, CT_KNIGHT, CT_BISHOP, CT_BISHOP, CT_QUEEN};
    static const int ordered_kinds[] = {CT_ROOK, CT_KING, CT_ROOK};
    for (int kind = CT_KNIGHT; kind <= CT_KING; kind++)
        position->kinds[kind] = 0;
    uint64_t files = CT_RANK_1;
    for (int i = 0; i < 8; i++) {
        const int file = i < 5 ? random_square(random, files) : ct_first_square(files);
        files ^= ct_bit(file);
        position->kinds[i < 5 ? free_kinds[i] : ordered_kinds[i - 5]] |=
            ct_bit(file) | ct_bit(file + 56);
    }
    position->castling = position->kinds[CT_ROOK];
}

void ct_random_game_position(ct_random *random, ct_position *position) {
    ct_start_position(position);
    if (ct_random_one_in(random, 2))
        shuffle_back_ranks(random, position);
    for (uint32_t plies = ct_random_below(random, LONGEST_GAME); plies; plies--) {
        ct_move_list list;
        ct_generate(position, &list);
        if (!list.count)
            return;
        ct_play(position, list.moves[ct_random_below(random, list.count)]);
    }
}

/* Returns the square's bit, or 0 if there was no room among `squares`. */
static uint64_t place(ct_random *random, ct_position *position, int colour, int kind,
                      uint64_t squares) {
    squares &= ~ct_occupied(position);
    if (kind == CT_PAWN)
        squares &= ~(CT_RANK_1 | CT_RANK_8);
    if (!squares)
        return 0;
    const int square = random_square(random, squares);
    ct_toggle_man(position, colour, kind, square);
    return ct_bit(square);
}

static void place_king(ct_random *random, ct_position *position, int colour) {
    const bool castles = ct_random_one_in(random, 3);
    const uint64_t home = ct_home_rank(colour);
    const uint64_t king = place(random, position, colour, CT_KING, castles ? home : ~UINT64_C(0));
    if (castles && !ct_random_one_in(random, 4))
        position->castling |= place(random, position, colour, CT_ROOK, home & (king - 1));
    if (castles && !ct_random_one_in(random, 4))
        position->castling |= place(random, position, colour, CT_ROOK, home & ~(king - 1));
}

/* Sets up a pawn that may just have made a double step, and returns the square behind it. */
static int place_passed_pawn(ct_random *random, ct_position *position) {
    const int us = position->side;
    const int passed = (us == CT_WHITE ? 40 : 16) + (int)ct_random_below(random, 8);
    place(random, position, !us, CT_PAWN, ct_bit(passed ^ 8));
    for (uint32_t pawns = 1 + ct_random_below(random, 2); pawns; pawns--)
        place(random, position, us, CT_PAWN, ct_pawn_attacks(!us, ct_bit(passed)));
    return passed;
}

/* Dense boards nearly always attack the waiting king, so the attackers change sides. */
static void calm_attackers(ct_position *position) {
    const int us = position->side;
    const uint64_t attackers =
        ct_attackers(position, us, ct_king_square(position, !us), ct_occupied(position)) &
        ~position->kinds[CT_KING];
    position->colours[us] ^= attackers;
    position->colours[!us] ^= attackers;
    position->castling &= ~attackers;
}

void ct_random_scattered_position(ct_random *random, ct_position *position) {
    int passed;
    do {
        *position = (ct_position){.side = ct_random_one_in(random, 2), .en_passant = CT_NO_SQUARE};
        place_king(random, position, CT_WHITE);
        place_king(random, position, CT_BLACK);
        passed = ct_random_one_in(random, 3) ? place_passed_pawn(random, position) : CT_NO_SQUARE;
        const int favourite = (int)ct_random_below(random, CT_KING);
        const uint32_t most = ct_random_one_in(random, 8) ? 63 : 20;
        for (uint32_t men = ct_random_below(random, most); men; men--) {
            const int colour = ct_random_one_in(random, 2);
            const int kind =
                ct_random_one_in(random, 3) ? favourite : (int)ct_random_below(random, CT_KING);
            place(random, position, colour, kind, ~UINT64_C(0));
        }
        calm_attackers(position);
    } while (ct_position_validate(position, NULL) != CT_OK);
    if (ct_could_have_passed(position, passed) && ct_en_passant_capturers(position, passed))
        position->en_passant = (uint8_t)passed;
}

void ct_random_position(ct_random *random, ct_position *position) {
    if (ct_random_one_in(random, 3))
        ct_random_game_position(random, position);
    else
        ct_random_scattered_position(random, position);
}
