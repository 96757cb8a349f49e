#include "chess/movegen.h"
#include "chess/position.h"
#include "chess/random_position.h"
#include "codes/symmetry.h"
#include "support/support.h"

Test(symmetry, squares_and_sets_of_squares_move_alike) {
    cr_assert_eq(ct_transform_square(1, CT_MIRROR_FILES), 6);
    cr_assert_eq(ct_transform_square(1, CT_MIRROR_RANKS), 57);
    cr_assert_eq(ct_transform_square(1, CT_TRANSPOSE), 8);
    for (unsigned transform = 0; transform < CT_TRANSFORMS; transform++)
        for (int square = 0; square < 64; square++)
            cr_assert_eq(ct_transform_squares(ct_bit(square), transform),
                         ct_bit(ct_transform_square(square, transform)));
}

static unsigned count_moves(const ct_position *position) {
    ct_move_list list;
    ct_generate(position, &list);
    return list.count;
}

static void assert_one_representative(const ct_position *position) {
    ct_position canonical = *position;
    ct_canonical(&canonical);
    bool is_a_copy = false;
    for (unsigned member = 0; member < ct_symmetry_group(position); member++) {
        ct_position copy = *position;
        ct_transform(&copy, member / 2);
        if (member % 2)
            ct_swap_colours(&copy);
        ASSERT_OK(ct_position_validate(&copy, &error));
        is_a_copy |= ct_position_equal(&copy, &canonical);
        const unsigned moves = count_moves(&copy);
        ct_canonical(&copy);
        if (moves != count_moves(position) || !ct_position_equal(&copy, &canonical))
            cr_assert_fail("copy %u of %s", member, ct_fen_write(position, (char[CT_FEN_SIZE]){0}));
    }
    cr_assert(is_a_copy && canonical.side == CT_WHITE);
}

Test(symmetry, all_copies_have_one_representative_and_as_many_moves) {
    ct_random random = {5};
    for (int round = 0; round < 10000; round++) {
        ct_position position;
        ct_random_scattered_position(&random, &position);
        assert_one_representative(&position);
    }
}

Test(symmetry, ties_on_the_diagonal_are_broken_by_any_man) {
    static const char *const fens[] = {"7k/8/8/8/8/8/8/K7 w - -", "7k/8/8/8/8/8/8/KN6 w - -",
                                       "7k/8/8/8/8/8/n7/KN6 w - -", "7k/8/8/8/8/8/N7/KN6 b - -",
                                       "7k/8/8/8/8/8/B7/KN6 b - -"};
    for (size_t i = 0; i < COUNT_OF(fens); i++) {
        const ct_position position = position_of(fens[i]);
        assert_one_representative(&position);
    }
}

Test(symmetry, two_kings_fall_into_462_classes) {
    int classes = 0;
    for (int kings = 0; kings < 2 * 64 * 64; kings++) {
        ct_position position = {.side = kings / 4096, .en_passant = CT_NO_SQUARE};
        ct_toggle_man(&position, CT_WHITE, CT_KING, kings % 64);
        ct_toggle_man(&position, CT_BLACK, CT_KING, kings / 64 % 64);
        if (ct_position_validate(&position, NULL) != CT_OK)
            continue;
        ct_position canonical = position;
        ct_canonical(&canonical);
        classes += ct_position_equal(&position, &canonical);
    }
    cr_assert_eq(classes, 462);
}
