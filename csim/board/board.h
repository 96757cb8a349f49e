/* The ULX3S's top level under Verilator, with the host's UART at its pins. */
#ifndef CT_BOARD_BOARD_H
#define CT_BOARD_BOARD_H

#include "chiptest/status.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { BOARD_QUEUE_BYTES = 4096 };

typedef struct {
    uint8_t bytes[BOARD_QUEUE_BYTES];
    size_t next, count;
} board_queue;

typedef struct board board;

/* The board has just had its reset button pressed. */
ct_status board_open(board **opened, ct_error *error);
void board_close(board *self);
void board_press_reset(board *self);

/* The speed of the host's UART. The board's own is fixed by its parameter. */
void board_set_host_baud(board *self, unsigned baud);

/* Clocks the board for a moment: sends from `input`, and fills `output` anew. Returns false once
 * nothing more will happen without new input. */
bool board_run(board *self, board_queue *input, board_queue *output);

#ifdef __cplusplus
}
#endif

#endif
