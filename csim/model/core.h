/* One core: the datapath's registers, and the sequencers that take turns to drive it: the control,
 * which runs commands, perft, the walk and the search. Read board.h, rules.h and order.h first. */
#ifndef CT_MODEL_CORE_H
#define CT_MODEL_CORE_H

#include "chiptest/chip.h"
#include "csim/model/eval.h"
#include "csim/model/order.h"
#include "csim/model/search_state.h"

typedef struct {
    uint8_t state, op;
    uint8_t word; /* READ's next one, or SEARCH's */
    uint64_t data;
    struct {
        bool valid, last;
        uint8_t code;
        uint64_t data;
    } response;
} model_control;

typedef struct {
    uint8_t state;
    bool holding; /* the order's last move is not played yet */
    bool drained; /* and nothing follows it */
    bool stopped;
    uint8_t leaves; /* two bits: a leaf on its way through the adder's stages */
    uint8_t turn;   /* the core that gets the next move that is dealt */
} model_perft;

typedef struct {
    uint8_t state;
    bool holding, drained, stopped;
    bool barren;    /* no move of this position has been played */
    bool final;     /* the move on the board was its position's last */
    uint8_t filled; /* steps in the word */
    uint64_t steps;
} model_walk;

/* What a sequencer asks of the board, the undo stack and the rules. It takes effect at the clock's
 * edge. */
typedef struct {
    enum {
        CHANGE_NONE,
        CHANGE_LOAD,
        CHANGE_MAKE,
        CHANGE_UNMAKE,
        CHANGE_PEEK,
        CHANGE_WEIGHT
    } change;
    model_move move; /* to make, or to peek at */
    bool stacked;    /* the undo word is the stack's, not the host's */
    bool rescan;
    bool count_only; /* REACH leaves the targets as they are */
} model_request;

typedef struct {
    const model_geometry *geometry;
    const ct_chip_config *config;
    unsigned index;
    bool has_eval; /* only the first core may */

    model_board board;
    model_board leaf; /* what the rules see instead, after a peek */
    bool peeking;
    model_rules rules;
    model_order order;
    model_control control;
    model_perft perft;
    model_walk walk;
    model_sums sums;
    model_eval eval;
    uint64_t nodes;
    uint8_t ply;
    uint64_t stack[MODEL_PLIES]; /* an undo word for each move that a sequencer has made */
    model_search search;
} model_core;

void ct_model_core_reset(model_core *core);
void ct_model_core_clock(model_core *core, const ct_chip_inputs *inputs, const model_peers *peers);

void ct_model_control_clock(model_core *core, const ct_chip_inputs *inputs, model_request *request);

void ct_model_perft_start(model_core *core);
bool ct_model_perft_steps(const model_core *core); /* the order, in this cycle */
void ct_model_perft_clock(model_core *core, bool stop, model_request *request);

/* `full` is how the word stood before the control could take it. */
void ct_model_walk_start(model_core *core);
void ct_model_walk_clock(model_core *core, bool stop, bool full, model_request *request);

/* These two return false, and change nothing, for an operand that the chip refuses. */
bool ct_model_remember(model_search *search, uint64_t operand);
bool ct_model_search_start(model_core *core);
void ct_model_search_clock(model_core *core, bool stop, const model_peers *peers,
                           model_request *request);
model_offer ct_model_search_offer(const model_core *core);

/* Fills CHIP_PROBES words, for lock-step. */
void ct_model_probe(const model_core *core, uint64_t *probes);

#endif
