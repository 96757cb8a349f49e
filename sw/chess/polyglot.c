#include "chess/position.h"

/* Words 0 to 767 are for the men: black pawn, white pawn, black knight, and so on. */
enum { FIRST_RIGHT = 768, FIRST_PASSED_FILE = 772, WHITE_TO_MOVE = 780, WORDS = 781 };

static const uint64_t words[WORDS] = {
#include "chess/polyglot_words.inc"
};

uint64_t ct_polyglot_key(const ct_setup *setup) {
    const ct_position *position = &setup->position;
    const int us = position->side, passed = setup->passed_square;
    uint64_t key = us == CT_WHITE ? words[WHITE_TO_MOVE] : 0;
    for (uint64_t men = ct_occupied(position); men;) {
        const int square = ct_pop_square(&men);
        const int man = 2 * ct_kind_at(position, square) + !ct_colour_at(position, square);
        key ^= words[64 * man + square];
    }
    for (uint64_t rights = ct_castling_rights(position); rights;)
        key ^= words[FIRST_RIGHT + ct_pop_square(&rights)];
    if (passed != CT_NO_SQUARE &&
        (ct_pawn_attacks(!us, ct_bit(passed)) & ct_men(position, us, CT_PAWN)))
        key ^= words[FIRST_PASSED_FILE + passed % 8];
    return key;
}
