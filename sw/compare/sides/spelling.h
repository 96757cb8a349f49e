/* Positions and moves as they are written for, and by, someone else's generator. Its moves need
 * not be legal, nor even possible. */
#ifndef CT_COMPARE_SIDES_SPELLING_H
#define CT_COMPARE_SIDES_SPELLING_H

#include "compare/sides/side.h"

enum {
    CT_PROMOTION_TO_PAWN = 6, /* since 0 is no promotion */
    CT_PATH_TEXT_SIZE = CT_MAX_PERFT_DEPTH * CT_MOVE_TEXT_SIZE
};

typedef struct {
    ct_move move;   /* from its target to its target, if it is SAN that fits no man */
    bool ambiguous; /* SAN that fits two legal moves */
    bool onto_rook; /* castling, written as king takes rook */
} ct_listed_move;

/* Reads "e7e8q", "E7-E8Q", "Pe7xd8=Q", "exd8=Q+" or "O-O". Returns what follows, or NULL. */
const char *ct_read_listed_move(const ct_position *position, const char *text,
                                ct_listed_move *listed);

/* These return `text`. The FEN has the passed square, whether or not a capture is legal there. */
char *ct_listed_move_uci(const ct_setup *setup, ct_move move, char text[CT_MOVE_TEXT_SIZE]);
char *ct_path_uci(const ct_setup *root, const ct_path *path, char text[CT_PATH_TEXT_SIZE]);
char *ct_fen_with_passed_square(const ct_setup *setup, char text[CT_FEN_SIZE]);

#endif
