/* The list reader's short cut for a FEN as programs write it. Whatever it declines, ct_epd_read()
 * judges. */
#ifndef CT_SOURCES_EPD_PLAIN_FEN_H
#define CT_SOURCES_EPD_PLAIN_FEN_H

#include "chiptest/chess.h"

/* Reads four fields with one space between them, if they give a sound position and no warning.
 * Returns the character after them, or NULL. A line's end or a NUL must follow the text. */
const char *ct_read_plain_fen(const char *text, ct_position *position);

#endif
