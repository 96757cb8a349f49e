#include "backend/traits.h"
#include "support/support.h"

static uint64_t perft_without(unsigned rules, const char *name, const char *fen, unsigned depth) {
    ct_backend *backend = open_backend(name);
    const ct_position position = position_of(fen);
    uint64_t counted, played;
    ASSERT_OK(ct_backend_leave_out(&backend, rules, &error));
    ASSERT_OK(ct_backend_load(backend, &position, &error));
    ASSERT_OK(ct_backend_perft(backend, depth, true, &counted, &error));
    ASSERT_OK(ct_backend_perft(backend, depth, false, &played, &error));
    cr_assert_eq(counted, played);
    ct_backend_close(backend);
    return counted;
}

/* The published counts, less their published en passant captures, castles and promotions. */
Test(fewer_rules, a_reference_drops_exactly_the_moves_of_a_rule) {
    cr_assert_eq(perft_without(0, "sw", KIWIPETE, 2), 2039);
    cr_assert_eq(perft_without(CT_RULE_EN_PASSANT, "sw", KIWIPETE, 2), 2039 - 1);
    cr_assert_eq(perft_without(CT_RULE_EN_PASSANT, "model", KIWIPETE, 2), 2039 - 1);
    cr_assert_eq(perft_without(CT_RULE_CASTLING, "sw", KIWIPETE, 1), 48 - 2);
    const char *const promoting = "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -";
    cr_assert_eq(perft_without(CT_RULE_PROMOTION, "sw", promoting, 2), 264 - 48);
    cr_assert_eq(perft_without(CT_RULE_UNDERPROMOTION, "sw", promoting, 2), 264 - 36);
}
