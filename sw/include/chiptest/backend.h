#ifndef CHIPTEST_BACKEND_H
#define CHIPTEST_BACKEND_H

#include "chiptest/chess.h"
#include "chiptest/evaluation.h"

/* ==== Backends ====
 *
 * A backend holds one board and answers for the rules on it. Use each from one thread, the one
 * that opened it; open one for each thread. Besides the failures named below, any call can give
 * CT_DIFFERENCE (lock-step found a mismatch) or CT_FAILED (the chip stopped answering). After
 * either, only ct_backend_close() is of use. */

typedef struct ct_backend ct_backend;

typedef struct {
    /* "sw" (or NULL), "model", "rtl", "lockstep", "systemc", "serial:DEVICE", "design:FOLDER" */
    const char *name;
    unsigned baud; /* for "serial:DEVICE"; 0 for the default */
    bool compact;  /* the compact core, for "model", "rtl" and "lockstep" */
} ct_backend_spec;

/* What takes a move back. It means something only to the kind of backend that gave it. */
typedef uint64_t ct_undo;

typedef struct {
    bool check;
    bool mate;
    bool stalemate;
    bool en_passant; /* a legal en passant capture exists */
} ct_board_status;

enum { CT_MAX_PERFT_DEPTH = 31 };

/* Opens a backend, holding the start position. CT_BAD_INPUT for an unknown name. */
ct_status ct_backend_open(const ct_backend_spec *spec, ct_backend **backend, ct_error *error);
void ct_backend_close(ct_backend *backend); /* NULL is allowed */

/* CT_BAD_INPUT if the name is unknown, or if `threads` of this backend cannot be open at once. */
ct_status ct_backend_check_threads(const ct_backend_spec *spec, unsigned threads, ct_error *error);

/* True for the software generator, false for every form of the chip. */
bool ct_backend_is_software(const ct_backend_spec *spec);

/* True for someone's own Verilog, which `chiptest adapt` built. Such a backend is there to be
 * checked: its lists may be wrong or leave out rules, and the host plays its moves. Sets, search
 * and the other jobs that would take its moves as right give CT_BAD_INPUT. */
bool ct_backend_is_design(const ct_backend_spec *spec);

/* CT_BAD_INPUT for a position that ct_position_validate() refuses. */
ct_status ct_backend_load(ct_backend *backend, const ct_position *position, ct_error *error);
ct_status ct_backend_read(ct_backend *backend, ct_position *position, ct_error *error);
ct_status ct_backend_status(ct_backend *backend, ct_board_status *status, ct_error *error);

/* The move that follows `after` in the chip's order, or CT_NO_MOVE at the end. `after` is a legal
 * move, or CT_NO_MOVE for the first; anything else is CT_BAD_INPUT. */
ct_status ct_backend_next(ct_backend *backend, ct_move after, ct_move *next, ct_error *error);

/* All the moves that follow `after`, which is as for ct_backend_next(). */
ct_status ct_backend_list(ct_backend *backend, ct_move after, ct_move_list *list, ct_error *error);

/* The first part of the list: every capture, en passant included. */
ct_status ct_backend_list_captures(ct_backend *backend, ct_move_list *list, ct_error *error);

/* Takes any 16 bits as `move`. */
ct_status ct_backend_is_legal(ct_backend *backend, ct_move move, bool *legal, ct_error *error);

/* CT_BAD_INPUT, with the board as it was, if the move is not legal. */
ct_status ct_backend_make(ct_backend *backend, ct_move move, ct_undo *undo, ct_error *error);

/* A null move: only the side to move changes. CT_BAD_INPUT in check. */
ct_status ct_backend_pass(ct_backend *backend, ct_undo *undo, ct_error *error);

/* `undo` must come from the latest move or pass that is still on the board. */
ct_status ct_backend_unmake(ct_backend *backend, ct_undo undo, ct_error *error);

ct_status ct_backend_count(ct_backend *backend, unsigned *moves, ct_error *error);

/* Counts the move sequences of `depth` plies, and leaves the board as it was. With `bulk` the
 * last ply is counted and not played. CT_BAD_INPUT beyond CT_MAX_PERFT_DEPTH. */
ct_status ct_backend_perft(ct_backend *backend, unsigned depth, bool bulk, uint64_t *nodes,
                           ct_error *error);

/* The score of the board, as ct_evaluate() defines it. Every weight is zero until it is set.
 * CT_BAD_INPUT from a chip that was built without the evaluation unit; but one that has the search
 * takes the weights, for its lean score. */
ct_status ct_backend_set_weights(ct_backend *backend, const ct_weights *weights, ct_error *error);
ct_status ct_backend_evaluate(ct_backend *backend, int *score, ct_error *error);

/* Any command of the chip (CHIP_OP_...) that has one response. CT_BAD_INPUT if it has more, if its
 * code is not CHIP_RSP_OK, or on the software generator. */
ct_status ct_backend_command(ct_backend *backend, unsigned op, uint64_t operand, uint64_t *result,
                             ct_error *error);

/* The chip's clock cycles since the backend was opened; 0 for the software generator. */
uint64_t ct_backend_cycles(const ct_backend *backend);

/* What a job takes on a board. On "serial:" the requests and bytes are counted, repeats included.
 * On the other chips they are what a clean line to the default board would have carried. */
typedef struct {
    uint64_t cycles, requests, link_bytes;
    /* The cycles at the board's clock, ten bits a byte at the baud rate, and 1 ms a request. NAN if
     * the board does not tell its clock. */
    double board_seconds;
    /* Only on "design:", which has these and the cycles: the positions that it was given, and the
     * moves that it streamed, illegal ones included. */
    uint64_t design_positions, design_moves;
} ct_board_figures;

/* Since the backend was opened; all 0 for the software generator, and for NULL. */
ct_board_figures ct_backend_figures(const ct_backend *backend);
void ct_board_figures_add(ct_board_figures *sum, ct_board_figures part);

/* Those of the board on "serial:", of the default board on the other chips, and all 0 for the
 * software generator. */
typedef struct {
    unsigned clock_hz; /* 0 if the board does not tell */
    unsigned baud;
    double round_trip; /* the seconds that a short request took on opening; 0 without a line */
} ct_board_speeds;

ct_board_speeds ct_backend_speeds(const ct_backend *backend);

#endif
