// Verilator compiles a format into each build, so there are two.
#include "Vchip_fst.h"
#include "Vchip_vcd.h"
#include "csim/trace/traced_chip.h"

#include <cstring>
#include <strings.h>

using namespace chiptest;

ct_status ct_chip_open_traced(const ct_trace_options *options, ct_chip **chip, ct_error *error) {
    const char *ending = strrchr(options->path, '.');
    if (ending && !strcasecmp(ending, ".fst"))
        return TracedChip<Vchip_fst, FstWaveform>::record(make_context(options->power_up_seed),
                                                          *options, chip, error);
    if (ending && !strcasecmp(ending, ".vcd"))
        return TracedChip<Vchip_vcd, VcdWaveform>::record(make_context(options->power_up_seed),
                                                          *options, chip, error);
    return CT_FAIL(error, CT_BAD_INPUT, "a waveform's name must end in .fst or .vcd: %s",
                   options->path);
}
