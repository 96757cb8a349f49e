#include "csim/faults/faults.h"

#include "csim/fail.h"
#include "csim/pins.h"

#include <stdlib.h>

_Thread_local unsigned ct_selected_fault;

/* The copy's ct_chip_open_model(). */
ct_status faulty_ct_chip_open_model(const ct_chip_config *config, ct_chip **chip, ct_error *error);

typedef struct {
    ct_chip pins;
    ct_chip *copy;
    unsigned fault;
} faulty_model;

static ct_chip *selected_copy(ct_chip *chip) {
    ct_selected_fault = ((faulty_model *)chip)->fault;
    return ((faulty_model *)chip)->copy;
}

static ct_status clock_copy(ct_chip *chip, const ct_chip_inputs *inputs, ct_chip_outputs *outputs,
                            ct_error *error) {
    return ct_chip_clock(selected_copy(chip), inputs, outputs, error);
}

static const uint64_t *probe_copy(ct_chip *chip) {
    ct_chip *copy = selected_copy(chip);
    return copy->probe(copy);
}

static void close_copy(ct_chip *chip) {
    ct_chip_close(selected_copy(chip));
    free(chip);
}

ct_status ct_chip_open_faulty_model(const ct_fault *fault, const ct_chip_config *config,
                                    ct_chip **chip, ct_error *error) {
    faulty_model *model = malloc(sizeof *model);
    if (!model)
        return CT_CHIP_OUT_OF_MEMORY(error);
    *model = (faulty_model){{clock_copy, probe_copy, close_copy, NULL}, .fault = fault->number};
    ct_selected_fault = fault->number;
    const ct_status status = faulty_ct_chip_open_model(config, &model->copy, error);
    if (status == CT_OK)
        *chip = &model->pins;
    else
        free(model);
    return status;
}
