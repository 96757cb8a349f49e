#include "endings/helpers.h"
#include "endings/reader.h"
#include "endings/store.h"

static const ct_backend_spec SOFTWARE = {.name = "sw"};

static void assert_counts(ct_ending_counts found, uint64_t positions, uint64_t wins,
                          uint64_t losses) {
    cr_assert_eq(found.positions, positions);
    cr_assert_eq(found.wins, wins);
    cr_assert_eq(found.losses, losses);
    cr_assert_eq(found.draws, positions - wins - losses);
    cr_assert_eq(found.inexact, 0);
}

static void assert_verifies(ct_endings *endings, ct_position position, const char *backend) {
    ct_ending_checked checked;
    ASSERT_OK(ct_ending_verify(endings, &position, &(ct_backend_spec){.name = backend}, 2, &checked,
                               &error));
    cr_assert_gt(checked.positions, 3000);
    cr_assert_gt(checked.moves, checked.positions);
}

/* Both sides play the first move, until mate or an ending that has no table. Returns the plies. */
static unsigned play_out(ct_endings *endings, ct_position *position) {
    ct_ending_answer answer;
    ASSERT_OK(ct_ending_probe(endings, position, &answer, &error));
    cr_assert_eq(answer.value.result, CT_WIN);
    unsigned plies = 0;
    while (answer.moves.count) {
        const ct_ending_value before = answer.value;
        ct_play(position, answer.moves.moves[0]);
        cr_assert_lt(++plies, 300);
        if (!ct_fits_a_table(position) && ct_pieces(position))
            return plies;
        ASSERT_OK(ct_ending_probe(endings, position, &answer, &error));
        cr_assert_eq(answer.value.result, -before.result);
        cr_assert(answer.value.exact || !before.exact);
    }
    cr_assert(ct_in_check(position));
    return plies;
}

Test(ending_solve, king_and_pawn_has_its_known_counts_for_either_colour) {
    ct_endings *endings = open_endings();
    for (int strong = CT_WHITE; strong <= CT_BLACK; strong++) {
        const ct_position position = position_with(strong == CT_WHITE ? "KPK" : "kvkp");
        ct_ending_counts counts[2];
        ASSERT_OK(ct_ending_solve(endings, &position, counts, &error));
        assert_counts(counts[strong], 163328, 124960, 0);
        assert_counts(counts[!strong], 168024, 0, 97604);
    }
    ct_endings_close(endings);
}

Test(ending_solve, six_wins_of_king_and_pawn_need_a_rook) {
    ct_endings *endings = open_endings();
    unsigned found = 0;
    for (int index = 0; index < 8 * 64 * 64; index++) {
        ct_placement pawn = {.en_passant = CT_NO_SQUARE};
        ct_toggle_man(&pawn, CT_WHITE, CT_PAWN, 48 + index / 4096);
        const ct_position position = ct_placement_with_kings(&pawn, index / 64 % 64, index % 64);
        if (ct_count_squares(ct_occupied(&position)) < 3 || ct_position_validate(&position, NULL))
            continue;
        ct_ending_answer answer;
        ASSERT_OK(ct_ending_probe(endings, &position, &answer, &error));
        found += answer.value.result == CT_WIN && answer.best == 1 &&
                 ct_move_promotion(answer.moves.moves[0]) == CT_ROOK;
    }
    cr_assert_eq(found, 6, "%u", found);
    ct_endings_close(endings);
}

Test(ending_solve, the_three_man_tables_follow_from_the_moves) {
    ct_endings *endings = open_endings();
    const char *materials[] = {"KK", "KNK", "KBK", "KRK", "KKQ", "KPK"};
    for (size_t i = 0; i < COUNT_OF(materials); i++)
        assert_verifies(endings, position_with(materials[i]), "sw");
    ct_endings_close(endings);
}

Test(ending_solve, a_table_follows_from_the_moves_of_the_chip) {
    ct_endings *endings = open_endings();
    assert_verifies(endings, position_with("KK"), "lockstep");
    ct_endings_close(endings);
}

Test(ending_solve, verifying_finds_a_wrong_result_distance_or_legality) {
    ct_endings *endings = open_endings();
    const ct_position position = position_with("KRK");
    ASSERT_OK(ct_endings_require(endings, &position, CT_OWN_TABLE, &error));
    const ct_tablebase *table = ct_endings_table(endings, &position);
    ct_outcome *first =
        ct_tablebase_outcome(table, CT_BY_RULE, 0, CT_WHITE); /* the rook is on a1 */
    const struct {
        ct_matrix *set;
        int black_king;
        const char *cause;
    } faults[] = {
        {&first->no_win, 63, "7k/8/8/8/8/8/8/RK6 w - - 0 1: the table has a draw, but the moves"},
        {ct_tablebase_distances(table, 1, 0, CT_WHITE), 63, "but the moves give a win in"},
        {&first->no_loss, 63, "the table lacks this position"},
        {&first->no_loss, 56, "the table holds an illegal position"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        ct_ending_checked checked;
        faults[i].set->rows[1] ^= ct_bit(faults[i].black_king);
        ASSERT_FAILS(ct_ending_verify(endings, &position, &SOFTWARE, 1, &checked, &error),
                     CT_DIFFERENCE, faults[i].cause);
        faults[i].set->rows[1] ^= ct_bit(faults[i].black_king);
    }
    ct_endings_close(endings);
}

Test(ending_solve, the_first_best_move_mates_in_the_stated_distance) {
    ct_endings *endings = open_endings();
    const char *longest_with_a_rook = "8/8/8/8/8/2k5/1R6/K7 w - -";
    ct_position position = position_of(longest_with_a_rook);
    cr_assert_eq(assert_probe(endings, longest_with_a_rook, CT_WIN, NULL).distance, 31);
    cr_assert_eq(play_out(endings, &position), 31);
    position = position_of("8/8/8/1k6/8/8/K5P1/8 w - -");
    play_out(endings, &position);
    position = position_of("8/8/7N/8/8/8/8/K1k1B3 w - -");
    cr_assert_eq(play_out(endings, &position), 65);
    ct_endings_close(endings);
}

Test(ending_solve, mate_and_stalemate_have_no_best_move) {
    ct_endings *endings = open_endings();
    cr_assert_eq(assert_probe(endings, "k7/1Q6/1K6/8/8/8/8/8 b - -", CT_LOSS, "").distance, 0);
    assert_probe(endings, "k7/2Q5/1K6/8/8/8/8/8 b - -", CT_DRAW, "");
    ct_endings_close(endings);
}

Test(ending_solve, a_right_to_castle_counts_now_and_later) {
    ct_endings *endings = open_endings();
    assert_probe(endings, "3k4/8/8/8/8/8/1r6/R3K3 w - -", CT_DRAW, NULL);
    cr_assert_eq(assert_probe(endings, "3k4/8/8/8/8/8/1r6/R3K3 w Q -", CT_WIN, "e1c1").distance, 3);
    assert_probe(endings, "r3k3/1R6/8/8/8/8/8/3K4 b q -", CT_WIN, "e8c8");

    const ct_position position = position_of("4k3/8/8/8/8/8/1r6/R3K3 b Q -");
    ct_ending_answer answer;
    ASSERT_OK(ct_ending_probe(endings, &position, &answer, &error));
    cr_assert_eq(answer.value.result, CT_DRAW);
    const ct_move onto_the_file = ct_move_of(60, 59, 0);
    for (unsigned i = 0; i < answer.best; i++)
        cr_assert_neq(answer.moves.moves[i], onto_the_file);
    ct_endings_close(endings);
}

/* Each move's value must be the one that a probe after it gives. */
static void assert_moves_agree_with_probes(ct_endings *endings, const char *fen) {
    const ct_position position = position_of(fen);
    ct_ending_answer answer, reply;
    ASSERT_OK(ct_ending_probe(endings, &position, &answer, &error));
    for (unsigned i = 0; i < answer.moves.count; i++) {
        ct_position after = position;
        ct_play(&after, answer.moves.moves[i]);
        ASSERT_OK(ct_ending_probe(endings, &after, &reply, &error));
        const unsigned rest = ct_converted(&position, &after) ? 0 : reply.value.distance;
        cr_assert_eq(answer.values[i].result, -reply.value.result, "%s", fen);
        cr_assert_eq(answer.values[i].distance, reply.value.result ? rest + 1 : 0, "%s", fen);
    }
}

static void assert_studies(ct_endings *endings) {
    cr_assert(assert_probe(endings, "7K/8/k1P5/7p/8/8/8/8 w - -", CT_DRAW, "h8g7").exact);
    assert_probe(endings, "8/8/1KP5/3r4/8/8/8/k7 w - -", CT_WIN, "c6c7"); /* Saavedra */
    assert_probe(endings, "8/2P5/8/8/3r4/8/2K5/k7 w - -", CT_WIN, "c7c8r c2b3 c2c3");

    const char *lasker = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - -";
    cr_assert_not(assert_probe(endings, lasker, CT_WIN, "a1b1").exact);
    cr_assert(assert_probe(endings, "8/k7/3p4/p2P1p2/P2P1P2/8/1K6/8 b - -", CT_DRAW, "a7a8").exact);

    /* Kb1 draws for sure, but that a pass would win rests on the rule. */
    ct_position position = position_of(lasker);
    ct_ending_sets sets;
    ASSERT_OK(ct_ending_map(endings, &position, &sets, &error));
    const int b1 = 1, a7 = 48;
    cr_assert(sets.zugzwang.inexact[b1] & ~sets.legal.inexact[b1] & ct_bit(a7));

    cr_assert_eq(play_out(endings, &position) % 2, 1);
    cr_assert(ct_men(&position, CT_WHITE, CT_QUEEN));
}

/* One test, since all of this stands on the same 4-man tables. */
Test(ending_solve, pawn_endings_give_the_known_results) {
    ct_endings *endings = open_endings();
    assert_studies(endings);

    /* Only a capture en passant saves black, so the double step throws the win away. */
    assert_probe(endings, "8/8/8/8/Pp6/8/3K4/7k b - -", CT_LOSS, NULL);
    assert_probe(endings, "8/8/8/8/Pp6/8/3K4/7k b - a3", CT_DRAW, "b4a3");
    assert_probe(endings, "8/8/8/8/1p6/8/P2K4/7k w - -", CT_WIN, "d2c2 d2d3 d2c1 d2d1 d2e2 d2e3");

    assert_moves_agree_with_probes(endings, "r3k3/8/8/8/8/8/8/4K2R w Kq -");
    assert_moves_agree_with_probes(endings, "8/8/8/8/8/2k5/1p6/6KR b H -");
    assert_moves_agree_with_probes(endings, "4k3/8/8/8/8/8/8/R3K3 w Q -");

    /* Five men, with a capture en passant and promotions for the rule to judge. */
    assert_verifies(endings, position_of("7k/8/8/8/1p6/1p6/P7/7K w - -"), "sw");
    ct_endings_close(endings);
}
