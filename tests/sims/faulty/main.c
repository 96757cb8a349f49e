/* chiptest-systemc around a faulty model. FAULT="CYCLE WHAT" makes the model flip output WHAT (0 to
 * 5) in that one cycle, or (6) kills the program there. */
#include "csim/pins.h"
#include "link/systemc/helper/testbench.h"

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

int main(int argc, char **argv) {
    static faulty_model faulty = {.pins = {clock_faulty, NULL, close_faulty, NULL}};
    char *fault = getenv("FAULT");
    if (fault) {
        faulty.cycles_left = strtoul(fault, &fault, 10);
        faulty.what = strtoul(fault, NULL, 10);
    }
    if (ct_chip_open_model(NULL, &faulty.model, NULL) != CT_OK)
        return CT_FAILED;
    return ct_systemc_helper_main(argc, argv, &faulty.pins);
}
