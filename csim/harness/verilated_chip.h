// Any Verilated build of rtl/sim/chiptest_probed.v, as a ct_chip.
#ifndef CT_HARNESS_VERILATED_CHIP_H
#define CT_HARNESS_VERILATED_CHIP_H

#include "chip_probing.h"
#include "csim/fail.h"
#include "csim/pins.h"

#include <verilated.h>

#include <exception>
#include <memory>

namespace chiptest {

// Each model has a context of its own, so that threads share nothing.
inline std::unique_ptr<VerilatedContext> make_context(uint32_t power_up_seed) {
    auto context = std::make_unique<VerilatedContext>();
    context->threads(1);
    if (power_up_seed) {
        context->randReset(2);
        // Verilator takes a positive int, and would pick a seed of its own for 0.
        context->randSeed(static_cast<int>(power_up_seed % INT32_MAX) + 1);
    }
    return context;
}

template <class Model> void drive_inputs(Model &model, const ct_chip_inputs &inputs) {
    model.rst_i = inputs.rst;
    model.cmd_valid_i = inputs.cmd_valid;
    model.cmd_op_i = inputs.cmd_op & 31; // Verilator does not mask its inputs
    model.cmd_data_i = inputs.cmd_data;
    model.rsp_ready_i = inputs.rsp_ready;
    model.stop_i = inputs.stop;
}

template <class Model> void sample_outputs(const Model &model, ct_chip_outputs &outputs) {
    outputs.cmd_ready = model.cmd_ready_o;
    outputs.rsp_valid = model.rsp_valid_o;
    outputs.rsp_last = model.rsp_last_o;
    outputs.rsp_code = model.rsp_code_o;
    outputs.rsp_data = model.rsp_data_o;
    outputs.nodes = model.nodes_o;
}

// A derived harness names itself as Self, and may hide settled() to see every half cycle, or
// run_cycle() to clock the model in another way.
template <class Model, class Self> class VerilatedChip : public ct_chip {
public:
    explicit VerilatedChip(std::unique_ptr<VerilatedContext> own_context)
        : ct_chip{clock_chip, CT_CHIP_HAS_PROBES ? probe_chip : nullptr, close_chip, nullptr},
          context(std::move(own_context)), model(context.get(), "") {}

    void settled() {}

    void run_cycle() {
        for (const int level : {0, 1}) {
            model.clk_i = level;
            model.eval();
            static_cast<Self *>(this)->settled();
        }
    }

    template <class... Arguments>
    static ct_status open(ct_chip **chip, ct_error *error, Arguments &&...arguments) {
        try {
            *chip = new Self(std::forward<Arguments>(arguments)...);
            return CT_OK;
        } catch (const std::exception &failure) {
            return CT_CHIP_FAIL(error, CT_FAILED, "cannot start Verilator's model: %s",
                                failure.what());
        }
    }

    std::unique_ptr<VerilatedContext> context;
    Model model;

private:
    static ct_status clock_chip(ct_chip *chip, const ct_chip_inputs *inputs,
                                ct_chip_outputs *outputs, ct_error *) {
        Self &self = *static_cast<Self *>(chip);
        drive_inputs(self.model, *inputs);
        self.run_cycle();
        sample_outputs(self.model, *outputs);
        return CT_OK;
    }

    static const uint64_t *probe_chip(ct_chip *chip) {
        return &static_cast<Self *>(chip)->model.probes_o[0];
    }

    static void close_chip(ct_chip *chip) {
        Self *self = static_cast<Self *>(chip);
        // Verilator tidies up through the thread's current context, which may be another chip's.
        Verilated::threadContextp(self->context.get());
        self->model.final();
        delete self;
    }
};

template <class Model> struct PlainChip : VerilatedChip<Model, PlainChip<Model>> {
    explicit PlainChip(uint32_t power_up_seed)
        : VerilatedChip<Model, PlainChip>(make_context(power_up_seed)) {}
};

// A build of rtl/sim/chiptest_ticked.v.
template <class Model> struct TickedChip : VerilatedChip<Model, TickedChip<Model>> {
    explicit TickedChip(uint32_t power_up_seed)
        : VerilatedChip<Model, TickedChip>(make_context(power_up_seed)) {
        this->model.tick_i = 0;
        drive_inputs(this->model, {});
        this->model.eval();
    }

    void run_cycle() {
        this->model.tick_i ^= 1;
        this->model.eval();
    }
};

} // namespace chiptest

#endif
