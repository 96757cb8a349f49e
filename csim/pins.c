#include "csim/pins.h"

ct_status ct_chip_clock(ct_chip *chip, const ct_chip_inputs *inputs, ct_chip_outputs *outputs,
                        ct_error *error) {
    return chip->clock(chip, inputs, outputs, error);
}

void ct_chip_close(ct_chip *chip) {
    if (chip)
        chip->close(chip);
}
