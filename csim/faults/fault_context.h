#ifndef CT_FAULTS_FAULT_CONTEXT_H
#define CT_FAULTS_FAULT_CONTEXT_H

#include "csim/harness/verilated_chip.h"

#include <string>

namespace chiptest {

// For a build with chiptest_fault.sv. It reads the number in its first cycle, through the thread's
// current context, so clock it before another is made.
inline std::unique_ptr<VerilatedContext> make_fault_context(uint32_t power_up_seed,
                                                            unsigned fault) {
    auto context = make_context(power_up_seed);
    const std::string choice = "+fault=" + std::to_string(fault);
    const char *arguments[] = {choice.c_str()};
    context->commandArgs(1, arguments);
    return context;
}

template <class Model> struct FaultyChip : VerilatedChip<Model, FaultyChip<Model>> {
    FaultyChip(uint32_t power_up_seed, unsigned fault)
        : VerilatedChip<Model, FaultyChip>(make_fault_context(power_up_seed, fault)) {}
};

} // namespace chiptest

#endif
