/* What the host and a design's simulator say to each other. Both run on one machine, so the structs
 * travel as they are. A change to them changes the greeting. */
#ifndef CT_DESIGN_HARNESS_PROTOCOL_H
#define CT_DESIGN_HARNESS_PROTOCOL_H

#include <stdint.h>

/* The simulator's first bytes, with the NUL. */
#define CT_DESIGN_GREETING "chiptest design link 1"

enum {
    CT_DESIGN_MOST_MOVES = 512,
    CT_DESIGN_STUCK_SECONDS = 2 /* of processor time, inside one cycle */
};

/* The values of the input ports. */
typedef struct {
    uint32_t board[8];
    uint32_t black, castling, en_passant;
    uint32_t max_cycles;
} ct_design_request;

typedef struct {
    uint8_t from, to, promotion;
} ct_streamed_move;

typedef enum {
    CT_DESIGN_DONE,
    CT_DESIGN_OUT_OF_CYCLES,
    CT_DESIGN_TOO_MANY_MOVES,
    CT_DESIGN_STUCK,
    CT_DESIGN_FINISHED, /* by $finish */
    CT_DESIGN_STOPPED   /* by $stop, $error, $fatal or an assertion */
} ct_design_outcome;

/* Only `count` of the moves are sent. */
typedef struct {
    uint32_t outcome, cycles, count;
    ct_streamed_move moves[CT_DESIGN_MOST_MOVES];
} ct_design_reply;

#endif
