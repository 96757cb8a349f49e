/* Says in chess terms what a move is, and what is wrong with listing it or with leaving it out. */
#ifndef CT_COMPARE_DIAGNOSIS_MOVE_WORDS_H
#define CT_COMPARE_DIAGNOSIS_MOVE_WORDS_H

#include "base/error.h"
#include "chiptest/compare.h"

typedef struct {
    const char *cause; /* a constant text, the same for all that are wrong in the same way */
    char text[CT_WHY_SIZE];
} ct_explanation;

/* Starts an explanation, whose cause is its format; and adds to one. */
void ct_explain(ct_explanation *explanation, const char *format, ...) CT_PRINTF(2);
void ct_explain_more(ct_explanation *explanation, const char *format, ...) CT_PRINTF(2);

/* "the rook on a5". It lives to the end of the expression. */
typedef struct {
    char text[24];
} ct_man_words;

ct_man_words ct_man_on(const ct_position *position, int square);
const char *ct_kind_name(int kind);

/* "en passant", "promotion to a rook", "a knight's move". The move must be legal. */
const char *ct_move_class(const ct_position *position, ct_move move);

void ct_explain_omitted(const ct_setup *setup, ct_move move, ct_explanation *explanation);

/* For any 16 bits. A legal move is taken to be listed twice, unless it needs a rule in `left_out`.
 */
void ct_explain_illegal(const ct_setup *setup, ct_move move, unsigned left_out,
                        ct_explanation *explanation);

#endif
