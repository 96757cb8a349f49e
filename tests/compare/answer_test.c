/* The layouts in which engines print a divided count. */
#include "chess/movegen.h"
#include "chess/themed_position.h"
#include "compare/sides/answer.h"
#include "compare/sides/spelling.h"
#include "support/support.h"

/* Its last line must be the one that completes it. */
static ct_status read_text(const char *fen, const char *text, ct_division *division,
                           ct_error *error) {
    *division = (ct_division){0};
    ct_answer answer = {division, .position = position_of(fen)};
    while (*text) {
        const int length = (int)strcspn(text, "\n");
        cr_assert(!answer.complete, "complete before '%s'", text);
        CT_TRY(ct_answer_read_line(&answer, formatted("%.*s", length, text), error));
        text += length + !!text[length];
    }
    return answer.complete ? CT_OK : CT_FAIL(error, CT_FAILED, "no total");
}

Test(compare_answers, come_in_many_layouts) {
    static const char *const answers[] = {
        "e2e4: 1200\ng1f3: 34\n\nNodes searched: 1234",
        "e2e4 1200\ng1f3 34\n\n1234",
        "e2e4 - 1,200\ng1f3 - 34\nTotal: 1,234",
        "e2e4\t1200\ng1f3\t34\n\ntotal 1234",
        ("Starting Test To Depth:3\nmove 1 : e2e4 : 1200\nmove 12 : g1f3 : 34\n"
         "Test Complete : 1234 nodes visited in 0ms"),
        "move: e2e4   nodes: 1200\nmove: g1f3   nodes: 34\nDepth: 3\nNodes: 1234",
        "1. e2e4 moves = 1200 ( 0.0 sec)\n2) g1f3 moves = 34\nperft( 3)= 1234 ( 0.0 sec)",
        "Pe2e4 1200\nNg1f3 34\nn = 1,234",
        "info nodes 7\nE2-E4 => 1.200 (100)\nG1-F3 => 34\nMoves: 2\nTotal nodes: 1.234, 0.1 s",
        "info string e2e4: 1 200\ninfo string g1f3: 34\ninfo string Nodes searched: 1\u202f234",
        "e4 1200\nNf3 34\n1234 nodes/s\n1234 nodes 99 nps",
        "info currmove e2e4 nodes 1200\ninfo currmove g1f3 nodes 34\ninfo nodes 1234 time 5",
    };
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        ct_division division;
        ASSERT_OK(read_text(CT_START_FEN, answers[i], &division, &error));
        cr_assert(division.list.count == 2 && division.nodes[0] == 1200 && division.total == 1234,
                  "%s", answers[i]);
        cr_assert_eq(division.list.moves[0], ct_move_of(12, 28, 0), "%s", answers[i]);
        cr_assert_eq(division.list.moves[1], ct_move_of(6, 21, 0), "%s", answers[i]);
    }
}

Test(compare_answers, that_cannot_be_read_are_refused_with_their_line) {
    static const char *const cases[][2] = {
        {"king to b1: 1\nNodes: 1", "'king to b1: 1'"},
        {"a1b1: -1\nNodes: 1", "'a1b1: -1'"},
        {"a1b1: 1.5\nNodes: 1", "'a1b1: 1.5'"},
        {"a1b1: 1e3\nNodes: 1", "'a1b1: 1e3'"},
        {"a1b1\nNodes: 1", "'a1b1'"},
        {"Nd3: 1\nNodes: 1", "'Nd3: 1'"},
        {"a1b1: 1\nNodes: 1 M", "'Nodes: 1 M'"},
        {"a1b1: 1\nNodes: 18446744073709551617", "'Nodes: 18446744073709551617'"},
        {"a1b1: 9223372036854775807\na1a2: 1", "'a1a2: 1'"},
        {"a1b1: 1\nNodes: 2", "'Nodes: 2' is not the sum, 1,"},
        {"a1b1: 1\n2", "'2' is not the sum, 1,"},
        {"Nodes: 1", "of the 0 moves"},
        {"info depth 1 score cp 3 nodes 0", "searched instead"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ASSERT_FAILS(read_text("7k/8/8/8/8/8/8/K1N1N3 w", cases[i][0], &(ct_division){0}, &error),
                     CT_FAILED, cases[i][1]);
}

static ct_move listed_move(const ct_position *position, const char *text) {
    ct_listed_move listed;
    const char *rest = ct_read_listed_move(position, text, &listed);
    if (!rest || *rest || listed.ambiguous)
        cr_assert_fail("%s", text);
    return listed.move;
}

Test(compare_answers, may_spell_every_legal_move_in_san_or_uci) {
    ct_random random = {17};
    for (int i = 0; i < 300; i++) {
        ct_position position;
        ct_move_list list;
        char text[CT_MOVE_TEXT_SIZE];
        ct_rare_rule_position(&random, &position);
        ct_generate(&position, &list);
        for (unsigned j = 0; j < list.count; j++) {
            const ct_move move = list.moves[j];
            if (listed_move(&position, ct_move_san(&position, move, text)) != move ||
                listed_move(&position, ct_move_uci(&position, move, j % 2, text)) != move)
                cr_assert_fail("%s in %s", text, ct_fen_write(&position, (char[CT_FEN_SIZE]){0}));
        }
    }
}

Test(compare_answers, may_spell_illegal_moves_too) {
    static const char *const cases[][2] = {
        {"exd6 e.p.", "e5d6"}, {"Nb5", "c3b5"}, {"0-0", "e1g1"},   {"O-O-O+", "e1c1"},
        {"e1a1", "e1c1"},      {"h8", "h7h8"},  {"h8=K", "h7h8k"}, {"H7H8Q", "h7h8q"},
        {"Qd4", "d4d4"},       {"B2a3", "b2a3"}};
    ct_setup setup;
    ASSERT_OK(ct_fen_read("k3r3/7P/8/b2pP3/8/2N5/1B6/RN2K2R w Q d6", &setup, &error));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[CT_MOVE_TEXT_SIZE];
        cr_assert_str_eq(
            ct_listed_move_uci(&setup, listed_move(&setup.position, cases[i][0]), text),
            cases[i][1]);
    }
}
