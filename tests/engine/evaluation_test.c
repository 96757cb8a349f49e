#include "chess/movegen.h"
#include "chess/random_position.h"
#include "chiptest/chip.h"
#include "eval/terms.h"
#include "support/support.h"

#include <stdlib.h>

static int count_of(int term, const char *fen) {
    ct_weights weights = {0};
    weights.at[CT_TERM_ADDRESS + term] = (ct_weight){1, 1};
    const ct_position position = position_of(fen);
    return ct_evaluate(&position, &weights);
}

Test(evaluation, each_term_counts_what_the_manual_says) {
    static const struct {
        int term, count;
        const char *fen;
    } cases[] = {
        {CT_DOUBLED, 2, "4k3/8/8/2P5/8/2P5/2P5/4K3 w"},
        {CT_ISOLATED, 2, "4k3/8/8/3P4/8/8/P1P4P/4K3 w"},
        {CT_CONNECTED, 3, "4k3/8/8/8/8/1P6/P4PP1/4K3 w"},
        {CT_PASSED, 1, "4k3/1p6/8/8/7P/8/P7/4K3 w"},
        {CT_PASSED_FIFTH, -1, "4k3/8/8/8/p7/8/8/4K3 w"},
        {CT_PASSED_SIXTH, 1, "4k3/P7/7P/8/8/8/8/4K3 w"},
        {CT_KNIGHT_MOBILITY, 1, "4k3/8/8/8/p7/8/8/N3K3 w"},
        {CT_DIAGONAL_MOBILITY, 3, "4k3/8/8/8/3n4/8/8/B3K3 w"},
        {CT_STRAIGHT_MOBILITY, 10, "4k3/8/8/8/8/8/8/R3K3 w"},
        {CT_CONTROL, 2, "1k6/8/8/8/8/8/8/R3K3 w"},
        {CT_PINS, 1, "4k3/3nn3/4n3/1B6/8/8/4R3/4K3 w"},
        {CT_THREATS, 2, "4k3/3n4/2P5/n7/8/8/8/R3K3 w"},
        {CT_KING_PRESSURE, 3, "4k3/8/8/8/8/8/8/3RK3 w"},
        {CT_SHELTER, 2, "4k3/8/8/8/7P/6P1/4PP2/6K1 w"},
        {CT_OPEN_FILES, 1, "4k3/7p/8/8/8/8/P7/R3K2R w"},
        {CT_BISHOP_PAIR, 1, "1b1bk3/8/8/8/8/8/8/2B1KB2 w"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_eq(count_of(cases[i].term, formatted("%s - -", cases[i].fen)), cases[i].count,
                     "%s", ct_term_names[cases[i].term]);
}

Test(evaluation, the_blend_rounds_down_after_turning_to_the_mover) {
    ct_weights weights = {0};
    weights.at[64 * CT_ROOK] = (ct_weight){100, 7};
    ct_position position = position_of("4k3/8/8/8/8/8/8/R3K3 w - -");
    cr_assert_eq(ct_evaluate(&position, &weights), 15); /* (100 * 3 + 7 * 29) / 32 is 15.7 */
    position.side = CT_BLACK;
    cr_assert_eq(ct_evaluate(&position, &weights), -16);
}

Test(evaluation, sums_wrap_at_18_bits_and_the_score_saturates) {
    ct_weights weights = {0};
    for (int square = 0; square < 64; square++)
        weights.at[square] = (ct_weight){30000, 30000};
    const ct_position four = position_of("4k3/8/8/8/8/8/PPPP4/4K3 w - -");
    const ct_position eight = position_of("4k3/8/8/8/8/8/PPPPPPPP/4K3 w - -");
    cr_assert_eq(ct_evaluate(&four, &weights), INT16_MAX);
    cr_assert_eq(ct_evaluate(&eight, &weights), 240000 - (1 << 18));
}

static ct_weights wild_weights(ct_random *random) {
    ct_weights wild;
    for (int i = 0; i < CT_WEIGHTS; i++)
        wild.at[i] = (ct_weight){(int16_t)ct_random_bits(random), (int16_t)ct_random_bits(random)};
    return wild;
}

static ct_position with_colours_swapped(const ct_position *position) {
    ct_position swapped = {.side = !position->side, .en_passant = CT_NO_SQUARE};
    for (int kind = CT_PAWN; kind <= CT_KING; kind++)
        swapped.kinds[kind] = __builtin_bswap64(position->kinds[kind]);
    for (int colour = CT_WHITE; colour <= CT_BLACK; colour++)
        swapped.colours[colour] = __builtin_bswap64(position->colours[!colour]);
    return swapped;
}

static void assert_chip_scores(ct_backend *chip, const ct_position *position, int expected) {
    int score;
    char fen[CT_FEN_SIZE];
    ASSERT_OK(ct_backend_evaluate(chip, &score, &error));
    if (score != expected)
        cr_assert_fail("the chip gives %d, not %d, for %s", score, expected,
                       ct_fen_write(position, fen));
}

/* A load costs the chip as much as eight moves, so most positions are reached by playing. Returns
 * how many were compared. */
static long compare_along_a_line(ct_backend *chip, const ct_weights *weights, ct_random *random) {
    ct_position position;
    ct_random_position(random, &position);
    ct_position swapped = with_colours_swapped(&position);
    ASSERT_OK(ct_backend_load(chip, &swapped, &error));
    assert_chip_scores(chip, &swapped, ct_evaluate(&position, weights));
    ASSERT_OK(ct_backend_load(chip, &position, &error));
    for (long compared = 1;; compared++) {
        swapped = with_colours_swapped(&position);
        const int score = ct_evaluate(&position, weights);
        assert_chip_scores(chip, &position, score);
        if (ct_evaluate(&swapped, weights) != score)
            cr_assert_fail("swapping the colours changes the score");
        ct_move_list legal;
        ct_generate(&position, &legal);
        if (!legal.count || compared == 50)
            return compared;
        const ct_move move = legal.moves[ct_random_below(random, legal.count)];
        ct_undo undo;
        ASSERT_OK(ct_backend_make(chip, move, &undo, &error));
        ct_play(&position, move);
    }
}

/* `make check-evaluation` raises the count. */
Test(evaluation, all_three_agree_and_so_do_the_colours_swapped) {
    const char *wanted = getenv("CHIPTEST_EVALUATIONS");
    const long count = wanted ? strtol(wanted, NULL, 10) : 5000;
    ct_random random = {8};
    const ct_weights both[] = {*ct_default_weights(), wild_weights(&random)};
    ct_backend *chip = open_backend("lockstep");
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        ASSERT_OK(ct_backend_set_weights(chip, &both[i], &error));
        for (long left = count / 2; left > 0;)
            left -= compare_along_a_line(chip, &both[i], &random);
    }
    ct_backend_close(chip);
}

/* Gives a command to an idle chip, and returns its cycles as docs/chip.md counts them. */
static int cycles_of(ct_chip *chip, uint8_t op, uint64_t *data) {
    ct_chip_inputs inputs = {.cmd_valid = true, .rsp_ready = true, .cmd_op = op, .cmd_data = *data};
    ct_chip_outputs outputs = {0};
    int cycles = 0;
    for (; !outputs.rsp_valid && cycles < 1000; cycles++) {
        ASSERT_OK(ct_chip_clock(chip, &inputs, &outputs, &error));
        inputs.cmd_valid = false;
    }
    cr_assert_eq(outputs.rsp_code, CHIP_RSP_OK);
    *data = outputs.rsp_data;
    return cycles;
}

Test(evaluation, the_chip_takes_the_cycles_that_the_manual_gives) {
    ct_chip *chip;
    ct_chip_outputs outputs;
    uint64_t score = 0, weight = 1, move = ct_move_of(12, 28, 0);
    ASSERT_OK(ct_chip_open_rtl(1, &chip, &error));
    ASSERT_OK(ct_chip_clock(chip, &(ct_chip_inputs){.rst = true}, &outputs, &error));
    cr_assert_geq(cycles_of(chip, CHIP_OP_SET_WEIGHT, &weight), 400);
    cr_assert_eq(cycles_of(chip, CHIP_OP_EVALUATE, &score), 71);
    cr_assert_eq(cycles_of(chip, CHIP_OP_EVALUATE, &score), 2);
    cycles_of(chip, CHIP_OP_MAKE, &move);
    cr_assert_eq(cycles_of(chip, CHIP_OP_EVALUATE, &score), 5);
    cr_assert_eq(score, 0, "reset left a weight");
    cycles_of(chip, CHIP_OP_UNMAKE, &move);
    cr_assert_eq(cycles_of(chip, CHIP_OP_EVALUATE, &score), 7);
    ct_chip_close(chip);
}

Test(evaluation, the_command_shows_terms_that_add_up_to_the_score) {
    json_t *result = run_json("chiptest eval --json --moves 'e4 d5 exd5'");
    json_t *terms = json_object_get(result, "terms"), *value;
    json_int_t sum = 0;
    const char *name;
    json_object_foreach(terms, name, value) sum += json_integer_value(value);
    cr_assert_eq(sum, integer_field(result, "score"));
    cr_assert_lt(integer_field(terms, "material"), 0);
}
