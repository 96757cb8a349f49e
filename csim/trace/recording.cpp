#include "csim/trace/traced_chip.h"

#include <new>

namespace chiptest {
namespace {

ct_status clock_inner(ct_chip *chip, const ct_chip_inputs *inputs, ct_chip_outputs *outputs,
                      ct_error *error) {
    ct_chip *inner = static_cast<Recording *>(chip)->inner;
    return inner->clock(inner, inputs, outputs, error);
}

const uint64_t *probe_inner(ct_chip *chip) {
    ct_chip *inner = static_cast<Recording *>(chip)->inner;
    return inner->probe(inner);
}

void close_inner(ct_chip *chip) {
    auto *recording = static_cast<Recording *>(chip);
    recording->inner->close(recording->inner);
    delete recording;
}

} // namespace

ct_status start_recording(ct_chip *inner, Waveform &waveform, const char *path, ct_chip **chip,
                          ct_error *error) {
    ct_status status = waveform.open(path, error);
    if (status == CT_OK) {
        *chip =
            new (std::nothrow) Recording{{clock_inner, probe_inner, close_inner}, inner, &waveform};
        status = *chip ? CT_OK : CT_OUT_OF_MEMORY(error);
    }
    if (status != CT_OK)
        inner->close(inner);
    return status;
}

} // namespace chiptest

ct_status ct_trace_finish(ct_chip *chip, ct_error *error) {
    return static_cast<chiptest::Recording *>(chip)->waveform->finish(error);
}
