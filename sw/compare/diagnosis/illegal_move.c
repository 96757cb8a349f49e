/* Names the first rule that a move breaks. Each step returns true if it has found one. */
#include "compare/diagnosis/move_words.h"

#include "backend/traits.h"
#include "chess/legality.h"
#include "chess/movegen.h"
#include "chess/notation.h"
#include "compare/sides/spelling.h"

#include <stdlib.h>

#define BREAKS(move, ...) (ct_explain((move)->explanation, __VA_ARGS__), true)

typedef struct {
    const ct_position *position;
    int us, passed, source, target, promotion, kind;
    uint64_t occupied, checkers;
    ct_explanation *explanation;
} listed_move;

static ct_man_words first_man(const listed_move *m, uint64_t men) {
    return ct_man_on(m->position, ct_first_square(men));
}

static bool has_no_mover(const listed_move *m) {
    if (m->source == m->target)
        return BREAKS(m, "lists a move to %s that no man can make", ct_square_name(m->target));
    if (m->kind == CT_NO_KIND)
        return BREAKS(m, "moves a man from %s, which is empty", ct_square_name(m->source));
    if (ct_colour_at(m->position, m->source) != m->us)
        return BREAKS(m, "moves %s, which is the other side's",
                      ct_man_on(m->position, m->source).text);
    return false;
}

static bool tries_to_castle(const listed_move *m) {
    const uint64_t home = ct_home_rank(m->us), target = ct_bit(m->target);
    if (m->kind != CT_KING || !(home & ct_bit(m->source)) || !(home & target))
        return false;
    const uint64_t rooks = ct_men(m->position, m->us, CT_ROOK);
    const int way = abs(m->target - m->source);
    return (m->position->castling & target) || (way > 1 && (rooks & target)) ||
           (way == 2 && m->source % 8 == 4);
}

static bool castles_wrongly(const listed_move *m) {
    if (!tries_to_castle(m))
        return false;
    const char *wing = m->target > m->source ? "short" : "long";
    if (!(m->position->castling & ct_bit(m->target)))
        return BREAKS(m, "allows %s castling without the right", wing);
    const ct_castling_path path = ct_castling_path_of(m->source, m->target);
    if (path.must_be_empty & m->occupied)
        return BREAKS(m, "allows %s castling with %s in the way", wing,
                      first_man(m, path.must_be_empty & m->occupied).text);
    if (m->checkers)
        return BREAKS(m, "allows %s castling out of check by %s", wing,
                      first_man(m, m->checkers).text);
    const int goal = ct_castled_king(m->source, m->target);
    const uint64_t others = m->occupied ^ ct_bit(m->source) ^ path.rook;
    uint64_t attackers = ct_attackers(m->position, !m->us, goal, others);
    if (attackers)
        return BREAKS(m, "allows %s castling into check by %s", wing, first_man(m, attackers).text);
    for (uint64_t squares = path.must_be_safe; squares;) {
        const int square = ct_pop_square(&squares);
        attackers = ct_attackers(m->position, !m->us, square, others);
        if (attackers)
            return BREAKS(m, "allows %s castling through check: %s attacks %s", wing,
                          first_man(m, attackers).text, ct_square_name(square));
    }
    return false;
}

static bool has_wrong_shape(const listed_move *m) {
    const uint64_t source = ct_bit(m->source), step = ct_forward(m->us, source);
    const uint64_t reach = m->kind == CT_PAWN
                               ? step | ct_forward(m->us, step) | ct_pawn_attacks(m->us, source)
                               : ct_piece_attacks(m->kind, m->source, 0);
    if (reach & ct_bit(m->target))
        return false;
    if (abs(m->source % 8 - m->target % 8) >= 6)
        return BREAKS(m, "lets %s wrap round the edge of the board", first_man(m, source).text);
    return BREAKS(m, "moves %s as no %s moves", first_man(m, source).text, ct_kind_name(m->kind));
}

static bool is_blocked(const listed_move *m) {
    const uint64_t between = ct_between(m->source, m->target) & m->occupied;
    if (between && m->kind == CT_PAWN)
        return BREAKS(m, "lets a pawn's double step jump over %s", first_man(m, between).text);
    if (between)
        return BREAKS(m, "lets %s jump over %s", ct_man_on(m->position, m->source).text,
                      first_man(m, between).text);
    if (m->position->colours[m->us] & ct_bit(m->target))
        return BREAKS(m, "lets %s capture its own %s", ct_man_on(m->position, m->source).text,
                      ct_kind_name(ct_kind_at(m->position, m->target)));
    return false;
}

static bool moves_pawn_wrongly(const listed_move *m) {
    if (m->kind != CT_PAWN)
        return false;
    const uint64_t target = ct_bit(m->target);
    if (m->source % 8 == m->target % 8) {
        if (m->occupied & target)
            return BREAKS(m, "lets a pawn capture %s straight ahead", first_man(m, target).text);
        const uint64_t first_rank = ct_forward(m->us, ct_home_rank(m->us));
        return abs(m->target - m->source) == 16 && !(first_rank & ct_bit(m->source)) &&
               BREAKS(m, "allows a double step by a pawn that has moved");
    }
    if ((m->occupied & target) || m->target == m->passed)
        return false;
    if (ct_could_have_passed(m->position, m->target))
        return BREAKS(m, "allows en passant although %s has not just made a double step",
                      ct_man_on(m->position, m->target ^ 8).text);
    return BREAKS(m, "lets a pawn capture on %s, which is empty", ct_square_name(m->target));
}

static bool promotes_wrongly(const listed_move *m) {
    const bool due = m->kind == CT_PAWN && (ct_home_rank(!m->us) & ct_bit(m->target));
    if (due && !m->promotion)
        return BREAKS(m, "moves a pawn to the last rank without promotion");
    if (!due && m->promotion)
        return BREAKS(m, "allows promotion of %s", ct_man_on(m->position, m->source).text);
    return m->promotion > CT_QUEEN &&
           BREAKS(m, "allows promotion to a %s", m->promotion == CT_KING ? "king" : "pawn");
}

static bool walks_into_check(const listed_move *m) {
    if (m->kind != CT_KING)
        return false;
    const uint64_t attackers =
        ct_attackers(m->position, !m->us, m->target, m->occupied ^ ct_bit(m->source));
    if (!attackers)
        return false;
    const ct_man_words attacker = first_man(m, attackers);
    if (attackers & m->position->kinds[CT_KING])
        return BREAKS(m, "lets the king step next to the other king");
    if (!ct_attackers(m->position, !m->us, m->target, m->occupied))
        return BREAKS(m, "lets the king retreat along the line of the check by %s", attacker.text);
    if (m->occupied & ct_bit(m->target))
        return BREAKS(m, "lets the king capture %s, which %s defends",
                      ct_man_on(m->position, m->target).text, attacker.text);
    return BREAKS(m, "lets the king step into check by %s", attacker.text);
}

static bool leaves_check(const listed_move *m) {
    const bool en_passant = m->kind == CT_PAWN && m->target == m->passed;
    const uint64_t victim = ct_bit(en_passant ? m->target ^ 8 : m->target);
    const uint64_t after = (m->occupied & ~ct_bit(m->source) & ~victim) | ct_bit(m->target);
    const uint64_t attackers =
        ct_attackers(m->position, !m->us, ct_king_square(m->position, m->us), after) & ~victim;
    const uint64_t uncovered = attackers & ~m->checkers;
    if (!attackers)
        return false;
    const ct_man_words attacker = first_man(m, uncovered ? uncovered : attackers);
    if (en_passant && uncovered)
        return BREAKS(m, "allows en passant that uncovers %s", attacker.text);
    if (en_passant)
        return BREAKS(m, "allows en passant that leaves the king in check by %s", attacker.text);
    if (uncovered)
        return BREAKS(m, "moves %s, which %s pins", ct_man_on(m->position, m->source).text,
                      attacker.text);
    if (ct_count_squares(m->checkers) > 1)
        return BREAKS(m, "answers a double check with a %s, which leaves the check by %s",
                      ct_kind_name(m->kind), attacker.text);
    return BREAKS(m, "leaves the king in check by %s", attacker.text);
}

static void explain_legal(const ct_position *position, ct_move move, unsigned left_out,
                          ct_explanation *explanation) {
    ct_move_list kept = {1, {move}};
    ct_leave_out_moves(position, left_out, &kept);
    if (kept.count)
        ct_explain(explanation, "lists %s twice", ct_move_class(position, move));
    else
        ct_explain(explanation, "lists %s, which it is said to leave out",
                   ct_move_class(position, move));
}

void ct_explain_illegal(const ct_setup *setup, ct_move move, unsigned left_out,
                        ct_explanation *explanation) {
    static bool (*const steps[])(const listed_move *) = {
        has_no_mover,       castles_wrongly,  has_wrong_shape,  is_blocked,
        moves_pawn_wrongly, promotes_wrongly, walks_into_check, leaves_check};
    const ct_position *position = &setup->position;
    const int us = position->side;
    const uint64_t occupied = ct_occupied(position);
    const listed_move listed = {
        .position = position,
        .us = us,
        .passed = setup->passed_square,
        .source = ct_move_source(move),
        .target = ct_move_target(move),
        .promotion = ct_move_promotion(move),
        .kind = ct_kind_at(position, ct_move_source(move)),
        .occupied = occupied,
        .checkers = ct_attackers(position, !us, ct_king_square(position, us), occupied),
        .explanation = explanation};

    ct_explain(explanation, "lists an illegal move");
    if (ct_is_legal(position, move))
        explain_legal(position, move, left_out, explanation);
    else
        for (size_t i = 0; i < sizeof steps / sizeof *steps && !steps[i](&listed); i++)
            continue;
    char uci[CT_MOVE_TEXT_SIZE];
    ct_explain_more(explanation, " (%s)", ct_listed_move_uci(setup, move, uci));
}
