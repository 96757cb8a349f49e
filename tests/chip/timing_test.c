/* Designs are built around the cycle counts in docs/chip.md. */
#include "chiptest/chip.h"
#include "support/support.h"

enum { SETTLING_CYCLES = 400, PATIENCE = 100 };
enum { A2A3 = 8 | 16 << 6, E2E4 = 12 | 28 << 6, H2H4 = 15 | 31 << 6, B1A1 = 1 };

/* From the start position, once the reset has cleared the weights. */
static unsigned cycles_of(ct_chip *chip, uint8_t op, uint64_t data) {
    ct_chip_outputs outputs;
    for (int cycle = 0; cycle <= SETTLING_CYCLES; cycle++)
        ASSERT_OK(ct_chip_clock(chip, &(ct_chip_inputs){.rst = !cycle}, &outputs, &error));
    unsigned cycles = 0;
    do {
        const ct_chip_inputs inputs = {
            .cmd_valid = !cycles, .cmd_op = op, .cmd_data = data, .rsp_ready = true};
        ASSERT_OK(ct_chip_clock(chip, &inputs, &outputs, &error));
    } while (++cycles < PATIENCE && !(outputs.rsp_valid && outputs.rsp_last));
    return cycles;
}

Test(chip, each_command_takes_its_documented_cycles) {
    static const struct {
        uint8_t op;
        uint16_t data;
        unsigned cycles;
    } cases[] = {
        {CHIP_OP_INFO, 0, 2},       {CHIP_OP_STATUS, 0, 2},     {CHIP_OP_COUNT, 0, 2},
        {CHIP_OP_NEXT, 0, 5},       {CHIP_OP_NEXT, A2A3, 4},    {CHIP_OP_NEXT, H2H4, 4},
        {CHIP_OP_LIST, 0, 4 + 20},  {CHIP_OP_LEGAL, E2E4, 4},   {CHIP_OP_MAKE, E2E4, 4},
        {CHIP_OP_MAKE, B1A1, 4},    {CHIP_OP_UNMAKE, 0, 2},     {CHIP_OP_PASS, 0, 2},
        {CHIP_OP_READ, 0, 6},       {CHIP_OP_SET_WEIGHT, 0, 2}, {CHIP_OP_LOAD_KIND0, 0, 2},
        {CHIP_OP_LOAD_STATE, 0, 2},
    };
    ct_chip *chip;
    ASSERT_OK(ct_chip_open_rtl(0, &chip, &error));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const unsigned cycles = cycles_of(chip, cases[i].op, cases[i].data);
        cr_expect_eq(cycles, cases[i].cycles, "opcode %u took %u cycles", cases[i].op, cycles);
    }
    ct_chip_close(chip);
}
