/* The next move is a pure function of the board and the last move. */
#include "backend/chip_words.h"
#include "chess/random_position.h"
#include "chiptest/chip.h"
#include "support/support.h"

static ct_chip_outputs tick(ct_chip *chip, ct_chip_inputs inputs) {
    ct_chip_outputs outputs;
    inputs.rsp_ready = true;
    ASSERT_OK(ct_chip_clock(chip, &inputs, &outputs, &error));
    return outputs;
}

static void give(ct_chip *chip, int op, uint64_t data) {
    tick(chip, (ct_chip_inputs){.cmd_valid = true, .cmd_op = (uint8_t)op, .cmd_data = data});
}

/* Straight at the pins, so that the chip gets nothing but a reset, the board and the move. */
static bool gives_the_rest(ct_chip *chip, const uint64_t *words, const ct_move_list *legal,
                           unsigned last) {
    tick(chip, (ct_chip_inputs){.rst = true});
    for (int word = 0; word < CHIP_READ_WORDS; word++) {
        give(chip, CHIP_OP_LOAD_KIND0 + word, words[word]);
        tick(chip, (ct_chip_inputs){0});
    }
    give(chip, CHIP_OP_LIST, legal->moves[last]);

    unsigned next = last + 1;
    for (unsigned cycle = 0; cycle < legal->count + 8; cycle++) {
        const ct_chip_outputs outputs = tick(chip, (ct_chip_inputs){0});
        if (!outputs.rsp_valid)
            continue;
        if (outputs.rsp_code == CHIP_RSP_NO_MOVE)
            return last + 1 == legal->count;
        if (next == legal->count || outputs.rsp_data != legal->moves[next++])
            return false;
        if (outputs.rsp_last)
            return next == legal->count;
    }
    return false;
}

Test(chip, a_reset_chip_given_only_one_move_gives_the_rest_of_the_list) {
    ct_chip *model, *rtl, *chip;
    ASSERT_OK(ct_chip_open_model(NULL, &model, &error));
    ASSERT_OK(ct_chip_open_rtl(1, &rtl, &error));
    ASSERT_OK(ct_chip_open_lockstep(model, rtl, &chip, &error));
    ct_random random = {3};
    for (int round = 0; round < 10000; round++) {
        ct_position position;
        ct_move_list legal;
        uint64_t words[CHIP_READ_WORDS];
        char fen[CT_FEN_SIZE];
        ct_random_position(&random, &position);
        ct_legal_moves(&position, &legal);
        ct_position_to_words(&position, words);
        for (unsigned last = 0; last < legal.count; last++)
            if (!gives_the_rest(chip, words, &legal, last))
                cr_assert_fail("wrong after move %u of %s", last, ct_fen_write(&position, fen));
    }
    ct_chip_close(chip);
}
