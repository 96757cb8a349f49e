#include "Vchip_faulty.h"
#include "csim/faults/fault_context.h"
#include "csim/faults/faults.h"
#include "csim/trace/traced_chip.h"

#include <algorithm>

using namespace chiptest;
using Faulty = FaultyChip<Vchip_faulty>;
using Traced = TracedChip<Vchip_faulty, FstWaveform>;

ct_status ct_chip_open_faulty_rtl(const ct_fault *fault, uint32_t power_up_seed, ct_chip **chip,
                                  ct_error *error) {
    const ct_status status = Faulty::open(chip, error, power_up_seed, fault->number);
    if (status == CT_OK)
        static_cast<Faulty *>(*chip)->model.shown_i = 0;
    return status;
}

ct_status ct_chip_open_faulty_traced(const ct_fault *fault, const ct_trace_options *options,
                                     ct_traced_chip *traced, ct_error *error) {
    return Traced::record(make_fault_context(options->power_up_seed, fault ? fault->number : 0),
                          *options, traced, error);
}

void ct_show_model(const ct_traced_chip *traced, const uint64_t *signals) {
    Vchip_faulty &top = static_cast<Traced *>(traced->chip)->model;
    top.shown_i = 1;
    std::copy_n(signals, sizeof top.model_i / sizeof *signals, &top.model_i[0]);
}
