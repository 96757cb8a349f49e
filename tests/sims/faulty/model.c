/* Linked into a copy of chiptest-systemc in place of ct_chip_open_model(). FAULT="CYCLE WHAT" makes
 * the model flip output WHAT (0 to 5) in that one cycle, or (6) kills the program there. */
#include "csim/pins.h"

#include <signal.h>
#include <stdlib.h>

typedef struct {
    ct_chip pins;
    ct_chip *model;
    unsigned long cycles_left, what;
} faulty_model;

static ct_status clock_faulty(ct_chip *chip, const ct_chip_inputs *inputs, ct_chip_outputs *outputs,
                              ct_error *error) {
    faulty_model *self = (faulty_model *)chip;
    const ct_status status = ct_chip_clock(self->model, inputs, outputs, error);
    if (--self->cycles_left)
        return status;
    outputs->cmd_ready ^= self->what == 0;
    outputs->rsp_valid ^= self->what == 1;
    outputs->rsp_last ^= self->what == 2;
    outputs->rsp_code ^= self->what == 3;
    outputs->rsp_data ^= (uint64_t)(self->what == 4) << 63;
    outputs->nodes ^= (uint64_t)(self->what == 5) << 63;
    if (self->what == 6)
        raise(SIGTERM);
    return status;
}

static void close_faulty(ct_chip *chip) {
    ct_chip_close(((faulty_model *)chip)->model);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names
ct_status __real_ct_chip_open_model(const ct_chip_config *, ct_chip **, ct_error *);

ct_status __wrap_ct_chip_open_model(const ct_chip_config *config, ct_chip **chip, ct_error *error) {
    static faulty_model faulty = {.pins = {clock_faulty, NULL, close_faulty}};
    char *fault = getenv("FAULT");
    if (fault) {
        faulty.cycles_left = strtoul(fault, &fault, 10);
        faulty.what = strtoul(fault, NULL, 10);
    }
    *chip = &faulty.pins;
    return __real_ct_chip_open_model(config, &faulty.model, error);
}
// NOLINTEND(bugprone-reserved-identifier)
