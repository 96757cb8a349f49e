/* The conversation with a UCI engine. */
#ifndef CT_COMPARE_SIDES_ENGINE_H
#define CT_COMPARE_SIDES_ENGINE_H

#include "compare/sides/program.h"

typedef struct {
    const char *command; /* the depth replaces the word N, or else follows */
    bool has_no_total;   /* so its answer ends at the `readyok` that is asked for after it */
    const char *label;   /* as in ct_answer, if it gives only a total */
} ct_perft_dialect;

/* Start zeroed, but for the program's command and timeout. */
typedef struct {
    ct_program program;
    ct_perft_dialect dialect;
    bool has_chess960, in_chess960;
    bool onto_rook; /* it writes castling so, and so is taken to read it so */
} ct_other_engine;

/* Starts it and shakes hands, unless it is running. Stop it whether that went well or not. */
ct_status ct_other_engine_start(ct_other_engine *engine, ct_error *error);
void ct_other_engine_stop(ct_other_engine *engine);

/* Sends the position and the perft command. */
ct_status ct_other_engine_ask(ct_other_engine *engine, const ct_divide_request *request,
                              ct_error *error);

/* Asks, and reads the answer. */
ct_status ct_other_engine_divide(ct_other_engine *engine, const ct_divide_request *request,
                                 ct_division *division, ct_error *error);

#endif
