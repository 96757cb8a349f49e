/* Another program, spoken to by lines. No call waits beyond the deadline. */
#ifndef CT_PERFT_CHILD_H
#define CT_PERFT_CHILD_H

#include "chiptest/status.h"

#include <sys/types.h>

enum { CT_CHILD_LINE_SIZE = 4096 };

typedef struct {
    pid_t process; /* also its process group */
    int channel;   /* its standard input and output */
    int lifeline;  /* never written: the program is killed when this closes */
    double patience, deadline;
    size_t filled, consumed;
    char buffer[CT_CHILD_LINE_SIZE];
} ct_child;

/* Runs a shell command. On failure there is nothing to stop. */
ct_status ct_child_start(ct_child *child, const char *command, ct_error *error);

/* Sets the deadline for the calls that follow. */
void ct_child_allow(ct_child *child, double seconds);

/* These give CT_FAILED if the program has ended or the deadline has passed. */
ct_status ct_child_send(ct_child *child, const char *text, ct_error *error);
/* The line lives until the next call. One that is too long comes in pieces. */
ct_status ct_child_receive(ct_child *child, char **line, ct_error *error);

/* Gives the program a moment to end, then kills it and all that it started. */
void ct_child_stop(ct_child *child);

#endif
