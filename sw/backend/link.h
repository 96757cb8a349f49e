/* A way to give the chip commands and get its responses: its pins, a bus or a serial line. */
#ifndef CT_BACKEND_LINK_H
#define CT_BACKEND_LINK_H

#include "chiptest/backend.h"
#include "chiptest/chip.h"

typedef struct {
    uint8_t op;
    uint64_t data;
} ct_command;

typedef struct {
    uint8_t code;
    bool last;
    uint64_t data;
} ct_response;

/* Commands to run in order, and room for all their responses. */
typedef struct {
    const ct_command *commands;
    size_t command_count;
    ct_response *responses;
    size_t capacity;
    size_t response_count; /* set by the link */
} ct_batch;

typedef struct ct_link ct_link;

/* The first member of each link's own struct. A new link's chip has just been reset. */
struct ct_link {
    /* CT_FAILED if the chip stops answering, or gives more responses than there is room for. */
    ct_status (*exchange)(ct_link *, ct_batch *, ct_error *);
    uint64_t (*cycles)(const ct_link *);
    void (*close)(ct_link *);
};

/* These take over their first argument, even if they fail. */
ct_status ct_pins_link_open(ct_chip *chip, ct_link **link, ct_error *error);
ct_status ct_chip_backend_open(ct_link *link, ct_backend **backend, ct_error *error);
ct_status ct_pins_backend_open(ct_chip *chip, ct_backend **backend, ct_error *error);

#endif
