/* What an engine and a script have in common: a user's program, which may be slow, crash or hang.
 */
#ifndef CT_COMPARE_SIDES_PROGRAM_H
#define CT_COMPARE_SIDES_PROGRAM_H

#include "base/child.h"
#include "compare/sides/answer.h"

/* Start zeroed, but for the first two, which are as in ct_compare_options. */
typedef struct {
    const char *command;
    unsigned timeout;

    ct_child child;
    bool broken; /* the last call failed since the program ended or fell silent */
    bool quiet;  /* it has crashed once, and its last words need not be shown again */
    double quickest_answer, seconds_a_node; /* 0 until they are known */
} ct_program;

/* Runs the command with `rest` after it. Stop the child whether it started or not. */
ct_status ct_program_start(ct_program *program, const char *rest, ct_error *error);

/* Sets the time for a request; with NULL, for one that takes no work. */
void ct_program_allow(ct_program *program, const ct_divide_request *request);

/* Learns the program's speed from the request that it has just answered. */
void ct_program_note_answer(ct_program *program, const ct_divide_request *request);

ct_status ct_program_send(ct_program *program, const char *text, ct_error *error);

/* Without the blanks around it. */
ct_status ct_program_next_line(ct_program *program, char **line, ct_error *error);

/* Reads until the answer is complete, or up to the line `last` if that is not NULL. */
ct_status ct_program_read_answer(ct_program *program, ct_answer *answer, const char *last,
                                 ct_error *error);

bool ct_program_timed_out(const ct_program *program);
bool ct_program_succeeded(const ct_program *program);

/* Makes a broken program's end the division's outcome. */
void ct_program_note_end(ct_program *program, ct_division *division);

/* Puts the position, depth and path before the message. */
void ct_blame_request(const ct_divide_request *request, ct_error *error);

#endif
