#include "Vchip_faulty.h"
#include "csim/faults/fault_context.h"
#include "csim/faults/faults.h"
#include "csim/trace/traced_chip.h"

using namespace chiptest;

ct_status ct_chip_open_faulty_rtl(const ct_fault *fault, const ct_trace_options *options,
                                  ct_chip **chip, ct_error *error) {
    if (!options->path)
        return FaultyChip<Vchip_faulty>::open(chip, error, options->power_up_seed, fault->number);
    return TracedChip<Vchip_faulty, FstWaveform>::record(
        make_fault_context(options->power_up_seed, fault->number), *options, chip, error);
}
