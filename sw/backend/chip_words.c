#include "backend/chip_words.h"

#include "chess/position.h"

enum { OURS = 3, STATE = 4, HOLDS = 8, FILE_BITS = 7 };

void ct_position_to_words(const ct_position *position, uint64_t words[CHIP_READ_WORDS]) {
    const uint64_t *kinds = position->kinds;
    words[0] = kinds[CT_PAWN] | kinds[CT_BISHOP] | kinds[CT_QUEEN];
    words[1] = kinds[CT_KNIGHT] | kinds[CT_BISHOP] | kinds[CT_KING];
    words[2] = kinds[CT_ROOK] | kinds[CT_QUEEN] | kinds[CT_KING];
    words[OURS] = position->colours[position->side];

    words[STATE] = (uint64_t)position->side << CHIP_STATE_BLACK_TO_MOVE;
    if (position->en_passant != CT_NO_SQUARE)
        words[STATE] |= (uint64_t)(HOLDS | position->en_passant % 8) << CHIP_STATE_EN_PASSANT;
    for (uint64_t rooks = position->castling; rooks;) {
        const int rook = ct_pop_square(&rooks), colour = ct_colour_at(position, rook);
        const bool is_short = rook > ct_king_square(position, colour);
        const int place = colour == CT_WHITE
                              ? (is_short ? CHIP_STATE_WHITE_SHORT : CHIP_STATE_WHITE_LONG)
                              : (is_short ? CHIP_STATE_BLACK_SHORT : CHIP_STATE_BLACK_LONG);
        words[STATE] |= (uint64_t)(HOLDS | rook % 8) << place;
    }
}

void ct_position_from_words(const uint64_t words[CHIP_READ_WORDS], ct_position *position) {
    const uint64_t state = words[STATE];
    const uint8_t side = state >> CHIP_STATE_BLACK_TO_MOVE & 1;
    *position = (ct_position){.side = side, .en_passant = CT_NO_SQUARE};
    for (int kind = CT_PAWN; kind <= CT_KING; kind++) {
        const int code = kind + CHIP_KIND_PAWN;
        position->kinds[kind] = (code & 1 ? words[0] : ~words[0]) &
                                (code & 2 ? words[1] : ~words[1]) &
                                (code & 4 ? words[2] : ~words[2]);
    }
    position->colours[side] = words[OURS];
    position->colours[!side] = (words[0] | words[1] | words[2]) & ~words[OURS];

    for (int place = 0; place < CHIP_STATE_EN_PASSANT; place += 4)
        if (state >> place & HOLDS)
            position->castling |= ct_bit((place < CHIP_STATE_BLACK_SHORT ? 0 : 56) +
                                         (int)(state >> place & FILE_BITS));
    if (state >> CHIP_STATE_EN_PASSANT & HOLDS)
        position->en_passant =
            (uint8_t)((side == CT_WHITE ? 40 : 16) + (state >> CHIP_STATE_EN_PASSANT & FILE_BITS));
}
