#include "compare/positions/gauntlet.h"

#include "base/error.h"
#include "chess/position.h"
#include "chess/themed_position.h"
#include "compare/positions/reachable.h"
#include "perft/suite/built_in.h"

enum { FIXED_NODES = 10000, RANDOM_NODES = 5000, RANDOM_POSITIONS = 100, SEED = 1 };

/* What the built-in suite leaves to chance at small depths. */
static const struct {
    const char *fen;
    unsigned depth; /* the least */
} TRAPS[] = {
    /* En passant that uncovers a rook or leaves a check, across the edge, and by a piece */
    {"8/8/8/r2pP2K/8/8/8/4k3 w - d6", 2},
    {"4k3/r6K/8/3pP3/8/8/8/8 w - d6", 1},
    {"4k3/p6p/8/P7/7P/8/8/4K3 b - -", 4},
    {"4k3/7p/P7/7P/8/8/8/4K3 b - -", 2},
    {"4k3/8/8/1N1pP3/8/B7/2R2p2/5K2 w - d6", 3},
    {"4k3/8/8/8/3p4/8/2R1Q3/4K3 b - -", 3},
    /* One board with and without en passant, for a hash table; a double check */
    {"4k3/8/8/8/3p4/8/2P1P3/4K3 w - -", 4},
    {"4r1k1/8/8/8/8/5n2/3Q2P1/4K3 w - -", 1},
    /* Castling past each kind of attacker, and with a man on each square */
    {"4k3/8/8/8/3n4/1p2p1p1/8/R3K2R b KQ -", 2},
    {"4k3/8/1r6/3b4/8/8/8/R3K2R b KQ -", 2},
    {"8/8/8/8/8/2k5/8/R3K2R b KQ -", 3},
    {"8/8/8/8/8/8/6k1/4K2R b K -", 3},
    {"4k3/8/8/8/8/n3n2n/8/R3K2R b KQ -", 2},
    {"4k3/8/8/8/8/8/8/RN2KB1R w KQ -", 3},
    /* Rights: king and rooks go and come back, another rook moves, or it recaptures */
    {"k7/P7/1P6/8/8/p6p/P6P/R3K2R w KQ -", 5},
    {"4k3/8/8/8/R6r/8/8/R3K3 w Q -", 3},
    {"k7/8/8/8/7p/6nP/6PR/4K2R b K -", 4},
    {"7k/8/8/8/p7/Pn6/RP6/R3K3 b Q -", 4},
    {"r3k2r/8/8/8/8/8/8/R3K2R w KQkq -", 3},
    /* With these, the gauntlet holds every move of every man from every square */
    {"4k3/8/8/8/8/pppppppp/PPPPPPPP/4K3 w - -", 2},
    {"4k3/8/8/8/pppppppp/PPPPPPPP/8/4K3 w - -", 2},
    {"4k3/8/8/pppppppp/PPPPPPPP/8/8/4K3 w - -", 2},
    {"4k3/p1p1p1p1/8/1P1P1P1P/1p1p1p1p/8/P1P1P1P1/4K3 w - -", 3},
    {"4k3/1p1p1p1p/8/P1P1P1P1/p1p1p1p1/8/1P1P1P1P/4K3 w - -", 3},
    {"nnnnnnnn/PPPPPPPP/8/8/8/8/8/K6k w - -", 1},
    {"8/8/8/7k/Q7/1Q2Q3/2Q5/7K w - -", 3},
    {"8/8/k7/8/4R3/1BB5/8/K7 w - -", 3},
    {"8/8/8/k2BB3/8/4BB2/8/1K6 w - -", 3},
    /* The longest list that is known, and a long game with no draw claimed */
    {"R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -", 2},
    {"8/8/4k3/8/8/2N5/8/4K3 w - - 98 270", 4},
};

static bool is_within(const ct_compare_case *each, ct_position_range range) {
    const ct_setup setup = ct_setup_of_case(each);
    return (range.chess960 || !setup.chess960) && (range.unreachable || ct_looks_reachable(&setup));
}

ct_compare_case ct_random_case(ct_random *random, ct_position_range range) {
    for (;;) {
        ct_setup setup = {0};
        setup.passed_square = (uint8_t)ct_rare_rule_position(random, &setup.position);
        ct_compare_case each = ct_case_of(&setup);
        each.max_nodes = RANDOM_NODES;
        if (is_within(&each, range))
            return each;
    }
}

static uint8_t flip_square(uint8_t square) {
    return square == CT_NO_SQUARE ? square : square ^ 56;
}

static ct_compare_case with_colours_swapped(ct_compare_case each) {
    const ct_position was = each.position;
    for (int kind = CT_PAWN; kind <= CT_KING; kind++)
        each.position.kinds[kind] = __builtin_bswap64(was.kinds[kind]);
    for (int colour = CT_WHITE; colour <= CT_BLACK; colour++)
        each.position.colours[colour] = __builtin_bswap64(was.colours[!colour]);
    each.position.castling = __builtin_bswap64(was.castling);
    each.position.side = !was.side;
    each.position.en_passant = flip_square(was.en_passant);
    each.passed_square = flip_square(each.passed_square);
    return each;
}

static ct_status add_for_both_colours(ct_compare_cases *list, const char *fen, unsigned depth,
                                      ct_position_range range, ct_error *error) {
    ct_setup setup;
    CT_TRY(ct_fen_read(fen, &setup, error));
    ct_compare_case each = ct_case_of(&setup);
    each.least_depth = depth;
    each.max_nodes = FIXED_NODES;
    if (!is_within(&each, range))
        return CT_OK;
    CT_TRY(ct_add_case(list, each, error));
    return ct_add_case(list, with_colours_swapped(each), error);
}

ct_status ct_add_gauntlet(ct_compare_cases *list, ct_position_range range, ct_error *error) {
    for (size_t i = 0; i < sizeof TRAPS / sizeof *TRAPS; i++)
        CT_TRY(add_for_both_colours(list, TRAPS[i].fen, TRAPS[i].depth, range, error));
    for (const ct_built_in_position *each = ct_built_in_suite; each->fen; each++)
        CT_TRY(add_for_both_colours(list, each->fen, 1, range, error));
    ct_random random = {SEED};
    for (int i = 0; i < RANDOM_POSITIONS; i++)
        CT_TRY(ct_add_case(list, ct_random_case(&random, range), error));
    return CT_OK;
}
