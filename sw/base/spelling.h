/* Finds the word that a mistyped one was meant to be. */
#ifndef CT_BASE_SPELLING_H
#define CT_BASE_SPELLING_H

typedef struct {
    const char *typed;
    const char *nearest; /* NULL until a word is offered */
    unsigned distance;
} ct_spelling;

/* Keeps `word` if it is fewer edits from `typed` than every word offered before. */
void ct_spelling_offer(ct_spelling *spelling, const char *word);

#endif
