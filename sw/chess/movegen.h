/* The software generator's calls for hot loops. ct_legal_moves() adds the chip's order. */
#ifndef CT_CHESS_MOVEGEN_H
#define CT_CHESS_MOVEGEN_H

#include "chiptest/chess.h"

/* The legal moves, in no stated order. */
void ct_generate(const ct_position *position, ct_move_list *list);

/* Only those from one of `sources` to one of `targets`. */
void ct_generate_between(const ct_position *position, uint64_t sources, uint64_t targets,
                         ct_move_list *list);

/* Takes any 16 bits as `move`. */
bool ct_is_legal(const ct_position *position, ct_move move);

/* Where a legal move stands in the chip's order: the lower, the earlier. */
uint32_t ct_move_rank(const ct_position *position, ct_move move);

/* Puts legal moves in that order. */
void ct_sort_moves(const ct_position *position, ct_move_list *list);

#endif
