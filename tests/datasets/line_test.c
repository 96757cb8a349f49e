/* Lines of moves to a position. */
#include "chess/random_position.h"
#include "datasets/line/distance.h"
#include "datasets/line/retract.h"
#include "datasets/line/search.h"
#include "datasets/positions.h"

static ct_move random_move(ct_random *random, const ct_position *position) {
    ct_move_list moves;
    ct_legal_moves(position, &moves);
    return moves.count ? moves.moves[ct_random_below(random, moves.count)] : CT_NO_MOVE;
}

typedef struct {
    const ct_position *before;
    ct_move move;
    unsigned times;
} sought;

static void look_for(void *context, const ct_position *before, ct_move move) {
    sought *self = context;
    self->times += move == self->move && ct_position_equal(before, self->before);
}

Test(set_lines, every_move_can_be_retracted) {
    ct_random random = {1};
    for (int round = 0; round < 150; round++) {
        ct_position before;
        ct_move_list moves;
        ct_random_position(&random, &before);
        ct_legal_moves(&before, &moves);
        for (unsigned i = 0; i < moves.count; i++) {
            ct_position after = before;
            ct_play(&after, moves.moves[i]);
            sought wanted = {&before, moves.moves[i], 0};
            ct_retract(&after, &(ct_retraction){before.castling, 31, true, look_for, &wanted});
            if (wanted.times != 1)
                cr_assert_fail("%s: move %u", ct_fen_write(&before, (char[CT_FEN_SIZE]){0}), i);
        }
    }
}

Test(set_lines, no_distance_is_overstated) {
    ct_random random = {2};
    for (int round = 0; round < 1500; round++) {
        ct_position position;
        ct_distances distances;
        ct_random_position(&random, &position);
        ct_distances_from(&position, &distances);
        ct_move move;
        for (unsigned ply = 1; ply <= 40 && (move = random_move(&random, &position)); ply++) {
            ct_play(&position, move);
            const ct_distance distance = ct_distance_to(&distances, &position);
            if (!distance.possible || distance.plies > ply)
                cr_assert_fail("round %d, ply %u", round, ply);
        }
    }
}

Test(set_lines, a_line_reaches_its_position_and_is_no_longer_than_the_game) {
    static const char *const roots[] = {CT_START_FEN, KIWIPETE,
                                        "1r4kr/P7/8/8/3p4/8/4P3/RK2R3 w EAhb -"};
    ct_random random = {3};
    for (unsigned i = 0; i < COUNT_OF(roots); i++) {
        const ct_position root = position_of(roots[i]);
        ct_line_finder *finder;
        ASSERT_OK(ct_line_finder_open(&root, NULL, &finder, &error));
        for (unsigned round = 0; round < 40; round++) {
            ct_position target = root, reached = root;
            const unsigned plies = round % (i ? 5 : 8);
            ct_move move;
            for (unsigned ply = 0; ply < plies && (move = random_move(&random, &target)); ply++)
                ct_play(&target, move);
            ct_line_to_position line;
            ASSERT_OK(ct_line_finder_find(finder, &target, &line, &error));
            cr_assert(line.result == CT_LINE_SHORTEST && line.plies <= plies, "%u %u", i, round);
            for (unsigned ply = 0; ply < line.plies; ply++)
                ct_play(&reached, line.moves[ply]);
            cr_assert(ct_position_equal(&reached, &target));
        }
        ct_line_finder_close(finder);
    }
}

Test(set_lines, the_command_follows_a_set_of_games_and_says_what_it_cannot_find) {
    scratch_file("game.pgn", "1. e3 e6 2. e4 e5 3. Nf3 *");
    SET("build --from game.pgn --out game.set");
    cr_assert_str_eq(OUTPUT("chiptest set line game.set --moves 'e4 e5 Nf3'"),
                     "e2e3 e7e6 e3e4 e6e5 g1f3\n");
    json_t *found = run_json("chiptest set line --moves 'e3 e6 e4 e5 Nf3' --json");
    cr_assert_str_eq(string_field(found, "result"), "shortest");
    cr_assert_eq(json_array_size(json_object_get(found, "line")), 3);
    SET("filter game.set --side black --legal-moves 29 --paths 1 --out last.set");
    assert_contains(OUTPUT("chiptest set dump last.set --line --through game.set"),
                    "c0 \"e3 e6 e4 e5 Nf3\";");
    assert_refused(run_shell("chiptest set line game.set --moves d4"), 1, "lacks the position");
    assert_refused(run_shell("chiptest set line --root '" KIWIPETE "'"), 1, "no moves lead there");
}
