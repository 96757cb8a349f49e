/* What every form of the chip offers: the model, the Verilated RTL and the lock-step pair. */
#ifndef CT_CSIM_PINS_H
#define CT_CSIM_PINS_H

#ifdef __cplusplus
extern "C" {
#endif

#include "chip_internals.h"
#include "chiptest/chip.h"

/* The first member of each form's own struct. */
struct ct_chip {
    ct_status (*clock)(ct_chip *, const ct_chip_inputs *, ct_chip_outputs *, ct_error *);
    /* CHIP_PROBES words, as in rtl/sim/chiptest_probes.vh. They last until the next call.
     * An RTL chip may have none, and lock-step then compares only its outputs. */
    const uint64_t *(*probe)(ct_chip *);
    void (*close)(ct_chip *);
    /* If set, the probes as they stood before the latest edge, which cost less. probe() spoils
     * them. */
    const uint64_t *earlier_probes;
};

/* The RTL at its fastest, for a driver that reads no probe and keeps `rsp_ready` high. */
ct_status ct_chip_open_fastest_rtl(ct_chip **chip, ct_error *error);

#ifdef __cplusplus
}
#endif

#endif
