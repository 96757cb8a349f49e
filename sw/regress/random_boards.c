#include "regress/random_boards.h"

#include "chess/position.h"
#include "chess/themed_position.h"

#define ANYWHERE (~UINT64_C(0))

static void draw(ct_random *random, int (*maker)(ct_random *, ct_position *),
                 ct_word_board *board) {
    ct_position position;
    const int passed = maker(random, &position);
    ct_word_board_set(board, &position, passed);
}

void ct_random_board(ct_random *random, ct_word_board *board) {
    draw(random, ct_rare_rule_position, board);
}

void ct_sparse_board(ct_random *random, ct_word_board *board) {
    draw(random, ct_sparse_position, board);
}

void ct_checking_board(ct_random *random, ct_word_board *board) {
    draw(random, ct_checking_position, board);
}

static void set_square(uint64_t words[CHIP_READ_WORDS], int square, unsigned kind_and_side) {
    for (int i = 0; i <= CT_WORD_OURS; i++)
        words[i] = (words[i] & ~ct_bit(square)) | (uint64_t)(kind_and_side >> i & 1) << square;
}

static void spoil_once(ct_random *random, uint64_t words[CHIP_READ_WORDS]) {
    const uint64_t bits = ct_random_bits(random), kings = ~words[0] & words[1] & words[2];
    const int square = (int)ct_random_below(random, 64);
    switch (ct_random_below(random, 8)) {
    case 0:
        words[CT_WORD_STATE] = bits;
        break;
    case 1:
        words[CT_WORD_STATE] ^= ct_bit(square % (CHIP_STATE_BLACK_TO_MOVE + 1));
        break;
    case 2:
        words[CT_WORD_OURS] |= bits & ~ct_words_occupied(words);
        break;
    case 3:
        set_square(words, (square & 7) | (square & 8 ? 56 : 0), (bits & 8) | CHIP_KIND_PAWN);
        break;
    case 4:
        set_square(words, kings & bits ? ct_first_square(kings & bits) : square, bits & 15);
        break;
    default:
        set_square(words, square, bits & 15);
    }
}

void ct_spoil_words(ct_random *random, uint64_t words[CHIP_READ_WORDS]) {
    if (!ct_random_one_in(random, 4)) {
        for (uint32_t blows = 1 + ct_random_below(random, 6); blows; blows--)
            spoil_once(random, words);
        return;
    }
    uint64_t occupied = ANYWHERE;
    for (uint32_t halvings = ct_random_below(random, 4); halvings; halvings--)
        occupied &= ct_random_bits(random);
    for (int i = 0; i < CHIP_READ_WORDS; i++)
        words[i] = ct_random_bits(random) & (i < CT_WORD_OURS ? occupied : ANYWHERE);
    if (ct_random_one_in(random, 4))
        return;
    /* With one king of ours, the chip plays on. */
    words[CT_WORD_OURS] &= words[0] | ~words[1] | ~words[2];
    set_square(words, (int)ct_random_below(random, 64), 8 | CHIP_KIND_KING);
}
