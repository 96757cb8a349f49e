#include "chess/themed_position.h"

#include "chess/position.h"
#include "chess/random_position.h"

#define ANYWHERE (~UINT64_C(0))
#define RIM (CT_RANK_1 | CT_RANK_8 | CT_FILE_A | CT_FILE_H)

/* A position under construction. It need not come out valid: another is then tried. */
typedef struct {
    ct_random *random;
    ct_position position;
    int us, them, passed;
    uint64_t reserved; /* squares that must stay empty */
} sketch;

static int below(sketch *s, int bound) {
    return (int)ct_random_below(s->random, (uint32_t)bound);
}

static int pick_square(sketch *s, uint64_t squares) {
    for (;;) {
        const int square = below(s, 64);
        if (squares >> square & 1)
            return square;
    }
}

/* Returns the square's bit, or 0 if there was no room. */
static uint64_t put(sketch *s, int colour, int kind, uint64_t squares) {
    squares &= ~(ct_occupied(&s->position) | s->reserved);
    if (kind == CT_PAWN)
        squares &= ~(CT_RANK_1 | CT_RANK_8);
    if (!squares)
        return 0;
    const int square = pick_square(s, squares);
    ct_toggle_man(&s->position, colour, kind, square);
    return ct_bit(square);
}

/* Puts a man where it attacks `square`. */
static void aim(sketch *s, int colour, int kind, int square) {
    put(s, colour, kind,
        kind == CT_PAWN ? ct_pawn_attacks(!colour, ct_bit(square))
                        : ct_piece_attacks(kind, square, ct_occupied(&s->position)));
}

/* Our king on one side of `square`, and a slider of theirs on the other. */
static void skewer(sketch *s, int square) {
    const ct_square_lines *lines = &ct_lines_of[square];
    const int axis = below(s, 4);
    const uint64_t line =
        (uint64_t[]){lines->file, lines->rank, lines->diagonal, lines->antidiagonal}[axis];
    const uint64_t king_side = below(s, 2) ? ct_bit(square) - 1 : ~(ct_bit(square) - 1);
    put(s, s->us, CT_KING, line & king_side);
    put(s, s->them, below(s, 2) ? CT_QUEEN : axis < 2 ? CT_ROOK : CT_BISHOP, line & ~king_side);
}

static void sketch_pin(sketch *s) {
    const int square = pick_square(s, ~(CT_RANK_1 | CT_RANK_8));
    put(s, s->us, below(s, CT_KING), ct_bit(square));
    skewer(s, square);
    aim(s, s->them, below(s, CT_KING), square);
}

static void sketch_checks(sketch *s) {
    const int king = ct_first_square(put(s, s->us, CT_KING, below(s, 2) ? RIM : ANYWHERE));
    for (int checkers = below(s, 2) ? 1 : 1 + below(s, 3); checkers; checkers--)
        aim(s, s->them, below(s, CT_KING), king);
}

/* Mates and stalemates. */
static void sketch_cornered_king(sketch *s) {
    const int king = ct_first_square(put(s, s->us, CT_KING, RIM));
    for (int guards = 2 + below(s, 3); guards; guards--)
        aim(s, s->them, below(s, CT_KING), pick_square(s, ct_lines_of[king].king));
}

static void sketch_en_passant(sketch *s) {
    s->passed = (s->us == CT_WHITE ? 40 : 16) + below(s, 8);
    const int victim = s->passed ^ 8;
    s->reserved = ct_bit(s->passed) | ct_forward(s->us, ct_bit(s->passed));
    put(s, s->them, CT_PAWN, ct_bit(victim));
    const uint64_t beside = ct_pawn_attacks(s->them, ct_bit(s->passed));
    const int capturer = ct_first_square(put(s, s->us, CT_PAWN, beside));
    if (!below(s, 4))
        put(s, s->us, CT_PAWN, beside);
    if (!below(s, 6))
        put(s, s->us, CT_KING, ct_pawn_attacks(s->them, ct_bit(victim)));
    else if (below(s, 6))
        skewer(s, (int[]){victim, capturer, s->passed}[below(s, 3)]);
}

static void sketch_castling(sketch *s) {
    for (int colour = CT_WHITE; colour <= CT_BLACK; colour++) {
        if (colour == s->them && below(s, 2))
            continue;
        const uint64_t home = ct_home_rank(colour);
        const bool orthodox = !below(s, 4);
        const uint64_t king = put(s, colour, CT_KING, orthodox ? home & CT_FILE_A << 4 : home);
        const uint64_t files = orthodox ? home & (CT_FILE_A | CT_FILE_H) : home;
        if (below(s, 4))
            s->position.castling |= put(s, colour, CT_ROOK, files & (king - 1));
        if (below(s, 4))
            s->position.castling |= put(s, colour, CT_ROOK, files & ~(king - 1));
    }
    if (!below(s, 4))
        put(s, s->them, CT_ROOK + below(s, 2), ct_home_rank(s->us) & (CT_FILE_A | CT_FILE_H));
}

static void sketch_promotions(sketch *s) {
    const uint64_t last_rank = ct_home_rank(s->them);
    for (int pawns = 1 + below(s, 8); pawns; pawns--) {
        put(s, s->us, CT_PAWN, ct_forward(s->them, last_rank));
        if (below(s, 3))
            put(s, s->them, CT_KNIGHT + below(s, 4), last_rank);
    }
}

/* Up to 16 men reach one square, which fills the mobility adder's top digit. */
static void sketch_crowd(sketch *s) {
    const int square = pick_square(s, ANYWHERE);
    if (below(s, 2))
        put(s, s->them, below(s, CT_KING), ct_bit(square));
    s->reserved = ct_bit(square);
    const int spared = below(s, 2) * 12;
    for (int men = 0; men < 8; men++) {
        if (below(s, 32) >= spared)
            put(s, s->us, CT_KNIGHT, ct_lines_of[square].knight);
        if (below(s, 32) >= spared)
            put(s, s->us, CT_QUEEN, ct_lines_of[square].king);
    }
}

/* Queens round the rim have over 255 moves. Their king hides in a corner. */
static void sketch_queens(sketch *s) {
    const int corner = pick_square(s, (CT_RANK_1 | CT_RANK_8) & (CT_FILE_A | CT_FILE_H));
    put(s, s->them, CT_KING, ct_bit(corner));
    while (put(s, s->them, CT_KNIGHT, ct_lines_of[corner].king)) {
    }
    put(s, s->us, CT_KING, ct_bit(corner ^ 63));
    while (put(s, s->us, CT_QUEEN, RIM)) {
    }
}

static void sketch_doomed_king(sketch *s) {
    sketch_cornered_king(s);
    put(s, s->them, CT_QUEEN, ANYWHERE);
}

static void sketch_their_cornered_king(sketch *s) {
    sketch_cornered_king(s);
    s->position.side = (uint8_t)s->them;
}

/* The move before sketch_en_passant(). */
static void sketch_double_step(sketch *s) {
    const int beside = (s->us == CT_WHITE ? 24 : 32) + below(s, 8);
    put(s, s->them, CT_PAWN, ct_bit(beside));
    const uint64_t passed = ct_pawn_attacks(s->them, ct_bit(beside));
    put(s, s->us, CT_PAWN, ct_forward(s->them, passed));
}

static void sketch_nothing(sketch *s) {
    (void)s;
}

/* Each king stands among its own men, and all the rest are queens and rooks. */
static void sketch_full_board(sketch *s) {
    for (int colour = CT_WHITE; colour <= CT_BLACK; colour++) {
        const int king = ct_first_square(put(s, colour, CT_KING, ct_home_rank(colour)));
        while (put(s, colour, CT_QUEEN, ct_lines_of[king].king)) {
        }
    }
    for (int men = 0; put(s, men % 2, CT_ROOK + below(s, 2), ANYWHERE); men++) {
    }
}

static bool finish(sketch *s, int most_bystanders) {
    ct_position *position = &s->position;
    for (int colour = CT_WHITE; colour <= CT_BLACK; colour++)
        if (!ct_men(position, colour, CT_KING))
            put(s, colour, CT_KING, ANYWHERE);
    for (int bystanders = below(s, 1 + below(s, most_bystanders + 1)); bystanders; bystanders--) {
        const int colour = below(s, 2);
        put(s, colour, below(s, CT_KING), ANYWHERE);
    }
    if (ct_position_validate(position, NULL) != CT_OK)
        return false;
    if (s->passed != CT_NO_SQUARE && ct_en_passant_capturers(position, s->passed))
        position->en_passant = (uint8_t)s->passed;
    return true;
}

static int draw(ct_random *random, void (*theme)(sketch *), int most_bystanders,
                ct_position *position) {
    sketch s;
    do {
        const uint8_t side = ct_random_one_in(random, 2);
        s = (sketch){random, {.side = side, .en_passant = CT_NO_SQUARE}, side, !side, CT_NO_SQUARE,
                     0};
        theme(&s);
    } while (!finish(&s, most_bystanders));
    *position = s.position;
    return s.passed;
}

int ct_sparse_position(ct_random *random, ct_position *position) {
    static void (*const themes[])(sketch *) = {sketch_nothing, sketch_double_step,
                                               sketch_doomed_king, sketch_their_cornered_king};
    const uint32_t theme = ct_random_below(random, 4);
    return draw(random, themes[theme], theme ? 1 : 5, position);
}

int ct_checking_position(ct_random *random, ct_position *position) {
    /* Found by climbing. If each side plays the chip's first move, 32 of the next 63 are checks. */
    static const char *const longest =
        "Q4QQ1/QQ1QrQq1/2QQ4/Q3RnR1/1PP1nRRQ/Qbk2rRK/B2B2rQ/4nR2 b - -";
    ct_setup setup;
    if (!ct_random_one_in(random, 2) || ct_fen_read(longest, &setup, NULL) != CT_OK)
        return draw(random, sketch_full_board, 0, position);
    *position = setup.position;
    return CT_NO_SQUARE;
}

int ct_rare_rule_position(ct_random *random, ct_position *position) {
    static void (*const themes[])(sketch *) = {
        sketch_pin,        sketch_pin,          sketch_checks,     sketch_checks,
        sketch_en_passant, sketch_en_passant,   sketch_en_passant, sketch_castling,
        sketch_castling,   sketch_castling,     sketch_promotions, sketch_crowd,
        sketch_crowd,      sketch_cornered_king};
    if (ct_random_one_in(random, 5)) {
        ct_random_position(random, position);
        return position->en_passant;
    }
    if (ct_random_one_in(random, 64))
        return draw(random, sketch_queens, 11, position);
    const uint32_t theme = ct_random_below(random, sizeof themes / sizeof *themes);
    return draw(random, themes[theme], 11, position);
}
