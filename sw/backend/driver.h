/* What a backend implements. backend.c has checked the arguments before these calls run. */
#ifndef CT_BACKEND_DRIVER_H
#define CT_BACKEND_DRIVER_H

#include "chiptest/backend.h"

typedef struct {
    ct_status (*load)(ct_backend *, const ct_position *, ct_error *);
    ct_status (*read)(ct_backend *, ct_position *, ct_error *);
    ct_status (*status)(ct_backend *, ct_board_status *, ct_error *);
    ct_status (*next)(ct_backend *, ct_move after, ct_move *next, ct_error *);
    ct_status (*list)(ct_backend *, ct_move after, ct_move_list *, ct_error *);
    ct_status (*list_captures)(ct_backend *, ct_move_list *, ct_error *);
    ct_status (*is_legal)(ct_backend *, ct_move, bool *legal, ct_error *);
    ct_status (*make)(ct_backend *, ct_move, ct_undo *, ct_error *);
    ct_status (*pass)(ct_backend *, ct_undo *, ct_error *);
    ct_status (*unmake)(ct_backend *, ct_undo, ct_error *);
    ct_status (*count)(ct_backend *, unsigned *moves, ct_error *);
    ct_status (*perft)(ct_backend *, unsigned depth, bool bulk, uint64_t *nodes, ct_error *);
    ct_status (*set_weights)(ct_backend *, const ct_weights *, ct_error *);
    ct_status (*evaluate)(ct_backend *, int *score, ct_error *);
    uint64_t (*cycles)(const ct_backend *);
    void (*close)(ct_backend *);
} ct_backend_driver;

/* The first member of every backend's own struct. */
struct ct_backend {
    const ct_backend_driver *driver;
    ct_board_figures (*figures)(const ct_backend *); /* NULL if it has none */
};

ct_status ct_software_backend_open(ct_backend **backend, ct_error *error);

/* For a backend that has the whole list. The first refuses a move that is not in it. */
ct_status ct_keep_moves_after(ct_move after, ct_move_list *list, ct_error *error);
void ct_keep_captures(const ct_position *position, ct_move_list *list);

/* These say what the backend refused, and return CT_BAD_INPUT. */
ct_status ct_refuse_move(ct_move move, ct_error *error);
ct_status ct_refuse_pass(ct_error *error);

#endif
