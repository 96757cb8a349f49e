/* Lines from standard input, which can also be looked at without waiting. The engine needs no
 * second thread for `stop`, so a backend stays on the thread that opened it. */
#ifndef CT_CLI_UCI_INPUT_H
#define CT_CLI_UCI_INPUT_H

#include <stdbool.h>
#include <stddef.h>

enum { UCI_MAX_LINE = 1 << 20 };

typedef struct {
    bool ended;    /* nothing more will come */
    bool skipping; /* the rest of a line that is too long */
    size_t size;
    char waiting[UCI_MAX_LINE + 1]; /* lines end in '\n'; all other blanks have become spaces */
    char line[UCI_MAX_LINE + 1];
} uci_input;

/* Adds what has arrived to `waiting`. With `wait`, blocks until something has. */
void uci_input_fill(uci_input *input, bool wait);

/* Whether `waiting` can grow no further. */
bool uci_input_is_stuck(const uci_input *input);

/* Removes `length` bytes of `waiting`. */
void uci_input_drop(uci_input *input, char *start, size_t length);

/* Waits for the next line; NULL at the end. One that is too long comes as "", with `too_long`. */
char *uci_input_next(uci_input *input, bool *too_long);

/* Cuts the next word from `*text`; NULL if there is none. */
char *uci_word(char **text);

#endif
