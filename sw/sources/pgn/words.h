/* From a PGN file's bytes to names that can be shown, and to words that can be looked up. */
#ifndef CT_SOURCES_PGN_WORDS_H
#define CT_SOURCES_PGN_WORDS_H

#include "sources/game.h"

/* Copies text as UTF-8, trimmed, and with a space for each control code. False if it is cut. */
bool ct_printable_text(const char *text, size_t size, char *out, size_t room);

/* Copies a word with figurines, dashes and halves turned into ASCII, and without the signs that
 * only judge a move. */
void ct_plain_word(const char *text, size_t size, char *out, size_t room);

/* The result that a plain word names, or -1. */
int ct_result_of(const char *word);

#endif
