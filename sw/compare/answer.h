/* Reads what an engine prints for `go perft`. An answer is taken only if its moves add up to its
 * total, so a line that was misread or passed over is never reported as a difference. */
#ifndef CT_COMPARE_ANSWER_H
#define CT_COMPARE_ANSWER_H

#include "compare/side.h"

enum { CT_QUOTE_SIZE = 121 };

/* Start zeroed, but for the first two. */
typedef struct {
    ct_division *division;
    bool expects_moves;
    bool complete;
    char unread[CT_QUOTE_SIZE]; /* the line most likely to have mattered, of those passed over */
} ct_answer;

/* CT_FAILED, with the line, if the answer cannot be read. */
ct_status ct_answer_read_line(ct_answer *answer, const char *line, ct_error *error);

#endif
