/* A backend made from something that only lists moves. The host keeps the board and plays them. */
#ifndef CT_BACKEND_LISTER_H
#define CT_BACKEND_LISTER_H

#include "backend/traits.h"

typedef struct {
    ct_position position;
    uint8_t passed; /* behind a pawn's double step, capturable or not; or CT_NO_SQUARE */
} ct_shown_board;

/* The first member of every lister's own struct. */
typedef struct ct_lister ct_lister;
struct ct_lister {
    ct_backend_traits traits;
    ct_status (*list)(ct_lister *, const ct_shown_board *, ct_move_list *, ct_error *);
    ct_board_figures (*figures)(const ct_lister *);
    void (*close)(ct_lister *);

    /* These may be NULL. `expect` names the boards of the next calls of `list`, up to the first
     * that fails; there are at most CT_MAX_MOVES. */
    void (*expect)(ct_lister *, const ct_shown_board *, unsigned count);
    ct_status (*save_waveform)(ct_lister *, const ct_shown_board *, char path[PATH_MAX],
                               ct_error *);

    ct_design_failure failure; /* set when `list` gives CT_FAILED */
};

/* The backend takes over the lister, unless this fails. */
ct_status ct_lister_backend_open(ct_lister *lister, ct_backend **backend, ct_error *error);

#endif
