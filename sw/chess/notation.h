/* Names of squares and men, and the parts of the notation that other readers build on. */
#ifndef CT_CHESS_NOTATION_H
#define CT_CHESS_NOTATION_H

#include "chiptest/chess.h"

/* Indexed by 6 * colour + kind. */
#define CT_MAN_LETTERS "PNBRQKpnbrqk"

const char *ct_square_name(int square);

static inline const char *ct_colour_name(int colour) {
    return colour == CT_WHITE ? "white" : "black";
}

/* Reads the position that opens an EPD line, with the two counters if they follow it, and points
 * `rest` at what comes after. Fields end at blanks, ';' or ','. */
ct_status ct_fen_read_prefix(const char *text, ct_setup *setup, const char **rest, ct_error *error);

/* Plays a legal move, and keeps the counters and the passed square. */
void ct_setup_play_move(ct_setup *setup, ct_move move);

#endif
