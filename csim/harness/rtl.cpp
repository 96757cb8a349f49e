#include "Vchip.h"
#include "csim/harness/verilated_chip.h"

ct_status ct_chip_open_rtl(uint32_t power_up_seed, ct_chip **chip, ct_error *error) {
    return chiptest::PlainChip<Vchip>::open(chip, error, power_up_seed);
}
