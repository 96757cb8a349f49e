/* The rules that a move generator may leave out, and their names. */
#ifndef CT_BACKEND_RULES_H
#define CT_BACKEND_RULES_H

#include "chiptest/status.h"

enum {
    CT_RULE_CASTLING = 1,
    CT_RULE_EN_PASSANT = 2,
    CT_RULE_PROMOTION = 4,      /* no pawn moves to the last rank */
    CT_RULE_UNDERPROMOTION = 8, /* pawns become queens only */
    CT_RULE_CHESS960 = 16       /* loading a position that ct_needs_chess960() is CT_BAD_INPUT */
};

enum { CT_RULES_TEXT_SIZE = 64 };

/* Adds the rules in a list such as "castling,en-passant", which may be NULL. */
ct_status ct_read_rules(const char *list, unsigned *rules, ct_error *error);

/* Writes such a list, and returns it. */
char *ct_name_rules(unsigned rules, char text[CT_RULES_TEXT_SIZE]);

#endif
