/* The software generator as a backend. */
#include "backend/driver.h"
#include "base/error.h"
#include "chess/change.h"
#include "chess/movegen.h"
#include "count/count.h"

#include <stdlib.h>

typedef struct {
    ct_backend base;
    ct_position position;
    ct_weights weights;
} software;

/* An undo word is the two back ranks' castling rooks and the en passant square, a byte each, and
 * above them each man that the move lifted or dropped: square, kind plus one, and colour. */
enum { RIGHTS_BITS = 24, MAN_BITS = 10 };

static ct_position *board(ct_backend *backend) {
    return &((software *)backend)->position;
}

static ct_status load(ct_backend *backend, const ct_position *position, ct_error *error) {
    (void)error;
    *board(backend) = *position;
    return CT_OK;
}

static ct_status read_back(ct_backend *backend, ct_position *position, ct_error *error) {
    (void)error;
    *position = *board(backend);
    return CT_OK;
}

static ct_status count(ct_backend *backend, unsigned *moves, ct_error *error) {
    (void)error;
    ct_move_list list;
    ct_generate(board(backend), &list);
    *moves = list.count;
    return CT_OK;
}

static ct_status status(ct_backend *backend, ct_board_status *result, ct_error *error) {
    unsigned moves;
    CT_TRY(count(backend, &moves, error));
    const bool check = ct_in_check(board(backend));
    *result = (ct_board_status){.check = check,
                                .mate = check && !moves,
                                .stalemate = !check && !moves,
                                .en_passant = board(backend)->en_passant != CT_NO_SQUARE};
    return CT_OK;
}

static ct_status list_after(ct_backend *backend, ct_move after, ct_move_list *list,
                            ct_error *error) {
    ct_legal_moves(board(backend), list);
    return ct_keep_moves_after(after, list, error);
}

static ct_status list_captures(ct_backend *backend, ct_move_list *list, ct_error *error) {
    CT_TRY(list_after(backend, CT_NO_MOVE, list, error));
    ct_keep_captures(board(backend), list);
    return CT_OK;
}

static ct_status next(ct_backend *backend, ct_move after, ct_move *move, ct_error *error) {
    ct_move_list rest;
    CT_TRY(list_after(backend, after, &rest, error));
    *move = rest.count ? rest.moves[0] : CT_NO_MOVE;
    return CT_OK;
}

static ct_status is_legal(ct_backend *backend, ct_move move, bool *legal, ct_error *error) {
    (void)error;
    *legal = ct_is_legal(board(backend), move);
    return CT_OK;
}

static ct_undo pack_rights(const ct_position *position) {
    return (position->castling & 0xff) | position->castling >> 56 << 8 |
           (ct_undo)position->en_passant << 16;
}

static uint64_t pack_man(uint64_t men, ct_placed_man man) {
    const int packed = man.square | (man.kind + 1) << 6 | man.colour << 9;
    return man.kind == CT_NO_KIND ? men : men << MAN_BITS | (unsigned)packed;
}

static ct_status make(ct_backend *backend, ct_move move, ct_undo *undo, ct_error *error) {
    ct_position *position = board(backend);
    if (!ct_is_legal(position, move))
        return ct_refuse_move(move, error);
    const ct_change change = ct_change_of(position, move);
    uint64_t men = 0;
    for (int i = 0; i < 2; i++)
        men = pack_man(pack_man(men, change.lifted[i]), change.dropped[i]);
    *undo = men << RIGHTS_BITS | pack_rights(position);
    ct_apply_change(position, &change, position);
    ct_allow_en_passant(position, change.passed);
    return CT_OK;
}

static ct_status pass(ct_backend *backend, ct_undo *undo, ct_error *error) {
    if (ct_in_check(board(backend)))
        return ct_refuse_pass(error);
    *undo = pack_rights(board(backend));
    ct_pass_turn(board(backend));
    return CT_OK;
}

static ct_status unmake(ct_backend *backend, ct_undo undo, ct_error *error) {
    (void)error;
    ct_position *position = board(backend);
    position->side ^= 1;
    position->castling = (undo & 0xff) | undo >> 8 << 56;
    position->en_passant = (uint8_t)(undo >> 16);
    for (uint64_t men = undo >> RIGHTS_BITS; men; men >>= MAN_BITS)
        ct_toggle_man(position, men >> 9 & 1, (int)(men >> 6 & 7) - 1, men & 63);
    return CT_OK;
}

static ct_status perft(ct_backend *backend, unsigned depth, bool bulk, uint64_t *nodes,
                       ct_error *error) {
    (void)error;
    *nodes = ct_count_leaves(board(backend), depth, bulk);
    return CT_OK;
}

static ct_status set_weights(ct_backend *backend, const ct_weights *weights, ct_error *error) {
    (void)error;
    ((software *)backend)->weights = *weights;
    return CT_OK;
}

static ct_status evaluate(ct_backend *backend, int *score, ct_error *error) {
    (void)error;
    *score = ct_evaluate(board(backend), &((software *)backend)->weights);
    return CT_OK;
}

static uint64_t cycles(const ct_backend *backend) {
    (void)backend;
    return 0;
}

static void release(ct_backend *backend) {
    free(backend);
}

ct_status ct_software_backend_open(ct_backend **backend, ct_error *error) {
    static const ct_backend_driver driver = {
        load, read_back, status, next,  list_after,  list_captures, is_legal, make,
        pass, unmake,    count,  perft, set_weights, evaluate,      cycles,   release};
    software *self = calloc(1, sizeof *self);
    if (!self)
        return CT_OUT_OF_MEMORY(error);
    self->base.driver = &driver;
    *backend = &self->base;
    return CT_OK;
}
