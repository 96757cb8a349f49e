#include "compare/diagnosis/shrink.h"

#include "chess/position.h"
#include "compare/positions/reachable.h"

/* A man that only shields another can go only with it. With more men, pairs would take too long. */
enum { MOST_MEN_FOR_PAIRS = 10 };

typedef struct {
    ct_judge *judge;
    ct_located_fault *fault;
    bool stays_reachable;
} shrinker;

/* A man that only shields the waiting king can go if that king steps aside. */
static bool free_waiting_king(ct_position *position) {
    const int waiting = !position->side, king = ct_king_square(position, waiting);
    uint64_t squares = ct_lines_of[king].king & ~ct_occupied(position);
    for (int square = king; ct_position_validate(position, NULL) != CT_OK;) {
        if (!squares)
            return false;
        ct_toggle_man(position, waiting, CT_KING, square);
        square = ct_pop_square(&squares);
        ct_toggle_man(position, waiting, CT_KING, square);
    }
    return true;
}

/* Mends what follows from the change, and makes the setup the fault's if it fails alike. */
static bool try_setup(const shrinker *s, ct_setup setup) {
    ct_position *position = &setup.position;
    position->castling &= position->kinds[CT_ROOK];
    position->en_passant = CT_NO_SQUARE;
    if (!free_waiting_king(position))
        return false;
    if (!ct_could_have_passed(position, setup.passed_square))
        setup.passed_square = CT_NO_SQUARE;
    else if (ct_en_passant_capturers(position, setup.passed_square))
        position->en_passant = setup.passed_square;
    setup.chess960 = s->judge->chess960 || ct_needs_chess960(position);

    ct_located_fault smaller;
    if ((s->stays_reachable && !ct_looks_reachable(&setup)) ||
        ct_locate_fault(s->judge, &setup, s->fault->depth, &smaller, NULL) != CT_OK ||
        !ct_same_fault(s->fault, &smaller))
        return false;
    *s->fault = smaller;
    return true;
}

static uint64_t removable(const shrinker *s) {
    const ct_position *position = &s->fault->setup.position;
    return ct_occupied(position) & ~position->kinds[CT_KING];
}

static bool try_without(const shrinker *s, uint64_t men) {
    ct_setup setup = s->fault->setup;
    men &= removable(s);
    for (uint64_t rest = men; rest;) {
        const int square = ct_pop_square(&rest);
        ct_toggle_man(&setup.position, ct_colour_at(&setup.position, square),
                      ct_kind_at(&setup.position, square), square);
    }
    return men && try_setup(s, setup);
}

/* All of `men` at once, or else each half of them in the same way. */
static bool remove_men(const shrinker *s, uint64_t men) {
    if (try_without(s, men))
        return true;
    uint64_t half = men;
    for (int count = ct_count_squares(men) / 2; count; count--)
        half &= half - 1;
    if (half == men)
        return false;
    const bool removed = remove_men(s, half);
    return remove_men(s, men ^ half) || removed;
}

static bool remove_a_pair(const shrinker *s) {
    uint64_t men = removable(s);
    if (ct_count_squares(men) > MOST_MEN_FOR_PAIRS)
        return false;
    while (men) {
        const uint64_t first = ct_bit(ct_pop_square(&men));
        for (uint64_t others = men; others;)
            if (try_without(s, first | ct_bit(ct_pop_square(&others))))
                return true;
    }
    return false;
}

static bool remove_a_right(const shrinker *s) {
    const ct_setup was = s->fault->setup;
    ct_setup setup = was;
    for (uint64_t rooks = was.position.castling; rooks;) {
        setup.position.castling = was.position.castling ^ ct_bit(ct_pop_square(&rooks));
        if (try_setup(s, setup))
            return true;
    }
    setup = was;
    setup.passed_square = CT_NO_SQUARE;
    return was.passed_square != CT_NO_SQUARE && try_setup(s, setup);
}

static bool reset_counters(const shrinker *s) {
    ct_setup setup = s->fault->setup;
    const bool counted = setup.halfmove_clock || setup.move_number > 1;
    setup.halfmove_clock = 0;
    setup.move_number = 1;
    return counted && try_setup(s, setup);
}

void ct_shrink_fault(ct_judge *judge, ct_located_fault *fault) {
    const shrinker s = {judge, fault, ct_looks_reachable(&fault->setup)};
    reset_counters(&s);
    while (remove_men(&s, removable(&s)) || remove_a_right(&s) || remove_a_pair(&s))
        continue;
    reset_counters(&s);
}
