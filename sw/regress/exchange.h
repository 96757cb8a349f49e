/* A command that the chip is answering, as the reference sees it. */
#ifndef CT_REGRESS_EXCHANGE_H
#define CT_REGRESS_EXCHANGE_H

#include "csim/opcodes.h"
#include "link/link.h"

typedef struct {
    ct_command command;
    ct_response given;   /* the response in hand */
    uint64_t index;      /* how many came before it */
    bool stopped;        /* `stop_i` has been high since the command was taken */
    uint64_t stopped_at; /* the index then */
    uint64_t cycles;     /* at least those that the command has had; 0 if they are not known */
} ct_exchange;

static inline uint64_t ct_operand(const ct_exchange *exchange) {
    return exchange->command.data & ct_opcodes[exchange->command.op].operand_bits;
}

static inline bool ct_was_cut_short(const ct_exchange *exchange) {
    return exchange->stopped && exchange->given.code == CHIP_RSP_STOPPED;
}

#endif
