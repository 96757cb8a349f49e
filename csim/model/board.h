/* The position that the chip holds, and how a move changes it. */
#ifndef CT_MODEL_BOARD_H
#define CT_MODEL_BOARD_H

#include "chip_internals.h"
#include "csim/model/geometry.h"

enum { KINDS = 8, RIGHT_HOLDS = 8, RIGHT_FILE = 7 };

typedef struct {
    /* The registers */
    plane kind_bits[3];
    plane ours_register; /* as loaded: it may mark empty squares too */
    uint32_t state;

    /* The same, decoded. "We" are the side to move. */
    plane of_kind[KINDS];
    plane occupied, ours, theirs;
    bool black;
} model_board;

/* A move, with all that it takes to make and to unmake it. */
typedef struct {
    uint8_t source, target, promotion;
    uint8_t aggressor, victim; /* kinds */
    bool special;              /* castling if there is no victim, else en passant */
} model_move;

static inline unsigned bit_field(uint64_t word, unsigned position, unsigned width) {
    return (unsigned)(word >> position) & ((1U << width) - 1);
}

static inline uint8_t kind_on(const model_board *board, unsigned square) {
    return (uint8_t)(holds(board->kind_bits[0], square) | holds(board->kind_bits[1], square) << 1 |
                     holds(board->kind_bits[2], square) << 2);
}

/* The men of both colours that slide along an axis. */
static inline plane sliders_along(const model_board *board, model_axis axis) {
    return board->of_kind[CHIP_KIND_QUEEN] |
           board->of_kind[axis <= AXIS_RANK ? CHIP_KIND_ROOK : CHIP_KIND_BISHOP];
}

static inline uint64_t move_word(const model_move *move) {
    return (uint64_t)(move->source << CHIP_MOVE_SOURCE | move->target << CHIP_MOVE_TARGET |
                      move->promotion << CHIP_MOVE_PROMOTION);
}

static inline uint64_t undo_word(const model_move *move, uint32_t state) {
    return move_word(move) | (uint64_t)move->aggressor << CHIP_UNDO_AGGRESSOR |
           (uint64_t)move->victim << CHIP_UNDO_VICTIM |
           (uint64_t)move->special << CHIP_UNDO_SPECIAL |
           (uint64_t)bit_field(state, 0, CHIP_STATE_BLACK_TO_MOVE) << CHIP_UNDO_RIGHTS;
}

static inline model_move move_in_word(uint64_t word) {
    return (model_move){.source = (uint8_t)bit_field(word, CHIP_MOVE_SOURCE, 6),
                        .target = (uint8_t)bit_field(word, CHIP_MOVE_TARGET, 6),
                        .promotion = (uint8_t)bit_field(word, CHIP_MOVE_PROMOTION, 4),
                        .aggressor = (uint8_t)bit_field(word, CHIP_UNDO_AGGRESSOR, 3),
                        .victim = (uint8_t)bit_field(word, CHIP_UNDO_VICTIM, 3),
                        .special = bit_field(word, CHIP_UNDO_SPECIAL, 1)};
}

/* The men that a move lifts and puts down. KIND_NONE marks a place that it does not use. */
typedef struct {
    struct model_man {
        uint8_t kind, square;
    } lifted[2], placed[2], captured;
} model_change;

model_change ct_model_change(const model_move *move, bool by_black);

void ct_model_board_reset(model_board *board);

/* `word` is 0 to 4, in the order of the LOAD commands. */
void ct_model_load(model_board *board, unsigned word, uint64_t data);

/* A move of nobody, all zero, passes. */
void ct_model_make(model_board *board, const model_move *move);
void ct_model_unmake(model_board *board, uint64_t undo);

#endif
