/* Reads what a program prints for a divided perft. An answer ends at a total that its moves add up
 * to, so a line that was misread or passed over is never reported as a difference. */
#ifndef CT_COMPARE_SIDES_ANSWER_H
#define CT_COMPARE_SIDES_ANSWER_H

#include "compare/sides/side.h"

/* Start zeroed, but for the first four. */
typedef struct {
    ct_division *division;
    ct_position position;
    /* For a command that gives only a total: the count to look for while that is being found out,
     * and afterwards the word that was seen to label it. */
    uint64_t known_total;
    const char *label;

    bool complete;
    bool onto_rook; /* it wrote castling as king takes rook */
    unsigned unread_lines;
    char unread[CT_QUOTE_SIZE]; /* the one of them that is most likely to have mattered */
} ct_answer;

/* CT_FAILED, with the line, if the answer cannot be read. */
ct_status ct_answer_read_line(ct_answer *answer, const char *line, ct_error *error);

#endif
