/* A game's movetext. Only the main line is played; variations are passed over. */
#ifndef CT_SOURCES_PGN_MOVES_H
#define CT_SOURCES_PGN_MOVES_H

#include "sources/pgn/scan.h"

/* Reads on to the game's end. Returns the result that stands there, or -1 if none does. */
int ct_pgn_read_moves(ct_pgn_parser *parser);

#endif
