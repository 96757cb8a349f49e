/* What lock-step compares, field by field, as rtl/sim/signal_fields.txt describes it. */
#ifndef CT_HARNESS_SIGNALS_H
#define CT_HARNESS_SIGNALS_H

#include "csim/pins.h"

#include <stdio.h>

/* The probes come first, since a difference starts inside and reaches the pins later. */
enum { CT_OUTPUTS = 6, CT_SIGNALS = CHIP_PROBES + CT_OUTPUTS, CT_SIGNAL_TEXT_SIZE = 48 };

typedef struct {
    uint64_t words[CT_SIGNALS];
} ct_signals;

/* NULL `probes` are all zero. */
ct_signals ct_signals_of(const uint64_t *probes, const ct_chip_outputs *outputs);

typedef struct {
    char signal[CT_SIGNAL_TEXT_SIZE];   /* "control" */
    char name[2 * CT_SIGNAL_TEXT_SIZE]; /* "control_state" */
    char form[CT_SIGNAL_TEXT_SIZE];     /* "CONTROL", "hex" and so on; "" for a plain number */
    unsigned low, width;
    bool is_plane;
    const char *rest; /* the later fields' description */
} ct_field;

/* The lowest field of a signal of this model's core. */
ct_field ct_first_field(const ct_chip *model, unsigned signal);

/* False after the last. */
bool ct_next_field(ct_field *field);

static inline uint64_t ct_field_bits(const ct_field *field, uint64_t word) {
    return word >> field->low & UINT64_MAX >> (64 - field->width);
}

/* Such as "EXECUTE", "e7e8q" or "-35". */
void ct_describe_field(FILE *out, const ct_field *field, uint64_t word);

#endif
