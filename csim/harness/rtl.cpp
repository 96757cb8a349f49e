#include "Vchip.h"
#include "Vchip_unprobed.h"
#include "Vcompact.h"
#include "csim/harness/verilated_chip.h"

using chiptest::TickedChip;

#if defined(Vchip_PROBES_LAG) && CT_CHIP_HAS_PROBES // see localise-wires
static const uint64_t *probe_anew(ct_chip *chip) {
    static_cast<TickedChip<Vchip> *>(chip)->model.eval();
    return chip->earlier_probes;
}

static void offer_both_probes(ct_chip *chip) {
    chip->earlier_probes = chip->probe(chip);
    chip->probe = probe_anew;
}
#else
static void offer_both_probes(ct_chip *) {}
#endif

ct_status ct_chip_open_rtl(uint32_t power_up_seed, ct_chip **chip, ct_error *error) {
    const ct_status status = TickedChip<Vchip>::open(chip, error, power_up_seed);
    if (status == CT_OK)
        offer_both_probes(*chip);
    return status;
}

ct_status ct_chip_open_compact_rtl(uint32_t power_up_seed, ct_chip **chip, ct_error *error) {
    return TickedChip<Vcompact>::open(chip, error, power_up_seed);
}

ct_status ct_chip_open_fastest_rtl(ct_chip **chip, ct_error *error) {
#ifdef __x86_64__
    if (!__builtin_cpu_supports("popcnt") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2"))
        return ct_chip_open_rtl(0, chip, error);
#endif
    return TickedChip<Vchip_unprobed>::open(chip, error, 0);
}
