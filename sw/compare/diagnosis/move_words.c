/* The words for men and for legal moves. */
#include "compare/diagnosis/move_words.h"

#include "chess/legality.h"
#include "chess/notation.h"
#include "compare/sides/spelling.h"

#include <stdarg.h>
#include <stdio.h>

void ct_explain(ct_explanation *explanation, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    explanation->cause = format;
    vsnprintf(explanation->text, sizeof explanation->text, format, arguments);
    va_end(arguments);
}

void ct_explain_more(ct_explanation *explanation, const char *format, ...) {
    const size_t used = strlen(explanation->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(explanation->text + used, sizeof explanation->text - used, format, arguments);
    va_end(arguments);
}

const char *ct_kind_name(int kind) {
    static const char *const names[] = {"pawn", "knight", "bishop", "rook", "queen", "king", "man"};
    return names[kind];
}

ct_man_words ct_man_on(const ct_position *position, int square) {
    ct_man_words words;
    snprintf(words.text, sizeof words.text, "the %s on %s",
             ct_kind_name(ct_kind_at(position, square)), ct_square_name(square));
    return words;
}

const char *ct_move_class(const ct_position *position, ct_move move) {
    static const char *const promotions[] = {NULL, "promotion to a knight", "promotion to a bishop",
                                             "promotion to a rook", "promotion to a queen"};
    static const char *const plain[][2] = {
        {"a pawn's step", "a pawn's capture"},     {"a knight's move", "a knight's capture"},
        {"a bishop's move", "a bishop's capture"}, {"a rook's move", "a rook's capture"},
        {"a queen's move", "a queen's capture"},   {"a king's move", "a king's capture"}};
    if (ct_is_castling(position, move))
        return ct_move_target(move) > ct_move_source(move) ? "short castling" : "long castling";
    if (ct_is_en_passant(position, move))
        return "en passant";
    if (ct_move_promotion(move))
        return promotions[ct_move_promotion(move)];
    if (ct_passed_square(position, move) != CT_NO_SQUARE)
        return "a pawn's double step";
    return plain[ct_kind_at(position, ct_move_source(move))]
                [ct_victim(position, move) != CT_NO_KIND];
}

static void add_castling_circumstance(const ct_position *position, ct_move move,
                                      ct_explanation *explanation) {
    const ct_castling_path path = ct_castling_path_of(ct_move_source(move), ct_move_target(move));
    const uint64_t attacked = ct_attacks_through_king(position, position->side);
    if (attacked & path.rook)
        ct_explain_more(explanation, ", where only the rook is attacked");
    else if (attacked & path.must_be_empty)
        ct_explain_more(explanation, ", where only %s is attacked, which the king does not cross",
                        ct_square_name(ct_first_square(attacked & path.must_be_empty)));
}

/* In a shrunk position, whatever is left of these is what the fault needs. */
static void add_circumstance(const ct_position *position, ct_move move,
                             ct_explanation *explanation) {
    const int us = position->side, king = ct_king_square(position, us);
    const int source = ct_move_source(move), target = ct_move_target(move);
    const uint64_t checkers = ct_attackers(position, !us, king, ct_occupied(position));
    const int victim = ct_is_en_passant(position, move) ? target ^ 8 : target;
    if (ct_is_castling(position, move))
        add_castling_circumstance(position, move, explanation);
    else if (checkers & ct_bit(victim))
        ct_explain_more(explanation, ", which captures the checking %s",
                        ct_kind_name(ct_kind_at(position, victim)));
    else if (checkers)
        ct_explain_more(explanation, ", which %s the check by %s",
                        source == king ? "escapes" : "blocks",
                        ct_man_on(position, ct_first_square(checkers)).text);
    else if (ct_king_safety_of(position, us).pinned & ct_bit(source))
        ct_explain_more(explanation, ", which stays on the line of its pin");
    else if (ct_move_promotion(move) && ct_victim(position, move) != CT_NO_KIND)
        ct_explain_more(explanation, ", which captures");
}

void ct_explain_omitted(const ct_setup *setup, ct_move move, ct_explanation *explanation) {
    char uci[CT_MOVE_TEXT_SIZE];
    const char *class = ct_move_class(&setup->position, move);
    ct_explain(explanation, "omits %s (%s)", class, ct_listed_move_uci(setup, move, uci));
    explanation->cause = class;
    add_circumstance(&setup->position, move, explanation);
}
