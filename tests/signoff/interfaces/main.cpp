// Runs every bench, prints the cycles, and exits with 1 at the first failure. CHIPTEST_MUTANT
// switches a mutant on, and CHIPTEST_COVERAGE names the file for a build that counts.
#include "bench.h"
#include "csim/faults/fault_context.h"

#include <cinttypes>
#include <cstdlib>

#if VM_COVERAGE
#include <verilated_cov.h>
#endif

static void check_all(Bench &bench) {
    for (bench.pins.device_i = WISHBONE;; bench.pins.device_i++) {
        bench.settle();
        if (bench.pins.device_i == WISHBONE)
            check_wishbone(bench);
        else if (bench.pins.device_i == AXIL)
            check_axil(bench);
        else if (bench.pins.device_i == SERIAL)
            check_link(bench);
        else if (bench.pins.clock_hz_o)
            check_uart(bench);
        else
            return;
    }
}

int main() {
    const char *mutant = getenv("CHIPTEST_MUTANT"), *counts = getenv("CHIPTEST_COVERAGE");
    // Random values at power-up would count as toggles.
    const auto context = chiptest::make_fault_context(counts ? 0 : 1, mutant ? atoi(mutant) : 0);
    VARIANT pins(context.get(), "");
    Bench bench{pins, std::mt19937_64(1)};
    try {
        check_all(bench);
    } catch (const std::runtime_error &failure) {
        printf("%" PRIu64 " cycles, then device %d failed: %s\n", bench.cycles + 1, pins.device_i,
               failure.what());
        return 1;
    }
#if VM_COVERAGE
    context->coveragep()->forcePerInstance(true);
    context->coveragep()->write(counts ? counts : "coverage.dat");
#endif
    printf("%" PRIu64 " cycles, no mismatch\n", bench.cycles);
    return 0;
}
