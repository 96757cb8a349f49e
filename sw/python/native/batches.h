/* The loops over many positions or moves that would be slow in Python. */
#ifndef CT_PYTHON_NATIVE_BATCHES_H
#define CT_PYTHON_NATIVE_BATCHES_H

#include "chiptest/sets.h"

/* docs/python.md describes the planes. */
enum {
    CT_PLANE_BLACK_TO_MOVE = 12,
    CT_PLANE_CASTLING,
    CT_PLANE_EN_PASSANT,
    CT_PLANES,
};

/* Reads `count` positions from the index `first` on. The set must have them. */
ct_status ct_batch_read(ct_set_reader *reader, uint64_t first, size_t count, ct_position *positions,
                        uint64_t *paths, ct_error *error);

/* Gives each position one path. */
ct_status ct_batch_add(ct_set_builder *builder, const ct_position *positions, size_t count,
                       ct_error *error);

/* Writes a FEN and a newline for each, in at most CT_FEN_SIZE bytes. Returns the text's length. */
size_t ct_batch_fens(const ct_position *positions, size_t count, char *text);

/* The same for moves in UCI, in at most CT_MOVE_TEXT_SIZE bytes each. */
size_t ct_batch_uci(const ct_setup *setup, const ct_move *moves, size_t count, char *text);

/* Writes CT_PLANES words for each. With `relative`, as the side to move sees the board. */
void ct_batch_bitboards(const ct_position *positions, size_t count, bool relative, uint64_t *words);

#endif
