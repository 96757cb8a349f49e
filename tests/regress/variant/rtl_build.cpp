// The Verilated class VARIANT, as a build for main.c to regress. The other macros say how it
// was built: WITH_ and a parameter's name, MUTANTS or COVERAGE.
#ifndef VARIANT // for the linter
#define VARIANT Vchip_vcd
#define VARIANT_HEADER "Vchip_vcd.h"
#endif
#ifndef WITH_COUNT
#define WITH_COUNT 1
#endif
#ifndef WITH_PERFT
#define WITH_PERFT 1
#endif
#ifndef WITH_CHESS960
#define WITH_CHESS960 1
#endif
#ifndef WITH_EVAL
#define WITH_EVAL 1
#endif
#ifndef WITH_CORES
#define WITH_CORES 1
#endif
#ifndef WITH_SEARCH
#define WITH_SEARCH 1
#endif
#ifndef WITH_COMPACT
#define WITH_COMPACT 0
#endif

#include VARIANT_HEADER
#include "regress/rtl_build.h"
#include "csim/faults/fault_context.h"

#include <cstdlib>

using namespace chiptest;

#if defined(MUTANTS)

static ct_status open_variant(uint32_t power_up_seed, ct_chip **chip, ct_error *error) {
    const char *mutant = getenv("CHIPTEST_MUTANT");
    return FaultyChip<VARIANT>::open(chip, error, power_up_seed, mutant ? atoi(mutant) : 0);
}

#elif defined(COVERAGE)

#include <verilated_cov.h>

// One chip counts for all the episodes, so use one thread. It powers up with zeros, since random
// values would count as toggles.
struct CountingChip : PlainChip<VARIANT> {
    CountingChip() : PlainChip(0) {
        close = [](ct_chip *) {};
    }

    void write() {
        const char *path = getenv("CHIPTEST_COVERAGE");
        context->coveragep()->forcePerInstance(true);
        context->coveragep()->write(path ? path : "coverage.dat");
    }
};

static ct_status open_variant(uint32_t, ct_chip **chip, ct_error *) {
    static CountingChip *counting;
    if (!counting) {
        counting = new CountingChip;
        atexit([] { counting->write(); });
    }
    *chip = counting;
    return CT_OK;
}

#else

static ct_status open_variant(uint32_t power_up_seed, ct_chip **chip, ct_error *error) {
    return PlainChip<VARIANT>::open(chip, error, power_up_seed);
}

#endif

extern "C" const ct_rtl_build variant_build = {{!WITH_COUNT, !WITH_PERFT, !WITH_CHESS960,
                                                !WITH_EVAL || WITH_COMPACT, WITH_CORES,
                                                !WITH_SEARCH || WITH_COMPACT, WITH_COMPACT},
                                               open_variant,
                                               false};
