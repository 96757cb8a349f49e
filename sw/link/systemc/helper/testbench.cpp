#include "Vchip_sc.h"
#include "csim/pins.h"
#include "csim/systemc/chiptest_sc.h"
extern "C" {
#include "link/systemc/helper/serve.h"
#include "link/systemc/helper/testbench.h"
#include "link/systemc/protocol.h"
}

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <unistd.h>

namespace {

// The host's pin driver runs in a SystemC thread, and sees the pair as one more ct_chip.
class Testbench : public sc_core::sc_module, public ct_chip {
public:
    ct_status outcome = CT_FAILED;

    SC_HAS_PROCESS(Testbench);
    Testbench(const sc_core::sc_module_name &name, chiptest::OwnedChip model)
        : sc_module(name), ct_chip{clock_pair, nullptr, [](ct_chip *) {}, nullptr},
          pair("pair", std::move(model)) {
        pair.clk_i(clk);
        SC_THREAD(serve);
        set_stack_size(STACK_BYTES);
    }

private:
    enum { PERIOD_NS = 10, STACK_BYTES = 1 << 20 };

    // The first edge rises half a period in, after the first inputs have been driven.
    sc_core::sc_clock clk{"clk", PERIOD_NS, sc_core::SC_NS, 0.5, PERIOD_NS / 2.0, sc_core::SC_NS};
    chiptest::Lockstep<Vchip_sc> pair;

    static ct_status clock_pair(ct_chip *chip, const ct_chip_inputs *inputs,
                                ct_chip_outputs *outputs, ct_error *error) {
        Testbench &self = *static_cast<Testbench *>(chip);
        self.pair.inputs.write_inputs(*inputs);
        self.wait(self.pair.checker.checked);
        *outputs = self.pair.outputs.read_outputs();
        const std::string &mismatch = self.pair.checker.first_mismatch();
        if (!mismatch.empty())
            return CT_FAIL(error, CT_DIFFERENCE, "%s", mismatch.c_str());
        return CT_OK;
    }

    void serve() {
        ct_error error;
        outcome = ct_systemc_serve(STDIN_FILENO, this, &error);
        if (outcome != CT_OK)
            fprintf(stderr, CT_SYSTEMC_PROGRAM ": %s\n", error.message);
        sc_core::sc_pause();
    }
};

// SystemC gives sc_main() nothing but the command line.
chiptest::OwnedChip model_for_sc_main{nullptr, ct_chip_close};

} // namespace

int sc_main(int, char **) {
    // The host prints the report.
    sc_core::sc_report_handler::set_actions(chiptest::Checker::MISMATCH, sc_core::SC_DO_NOTHING);
    Verilated::defaultContextp()->threads(1);
    Testbench testbench("testbench", std::move(model_for_sc_main));
    sc_core::sc_start();
    return testbench.outcome;
}

// SystemC's own main() would print its banner on every run.
int ct_systemc_helper_main(int argc, char **argv, ct_chip *model) {
    model_for_sc_main.reset(model);
    if (argc != 2 || strcmp(argv[1], CT_SYSTEMC_SERVE) != 0) {
        fputs(CT_SYSTEMC_PROGRAM " is started by chiptest. Try:\n"
                                 "  chiptest perft --depth 4 --backend systemc\n",
              stderr);
        return CT_BAD_INPUT;
    }
    setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 1);
    return sc_core::sc_elab_and_sim(argc, argv);
}
