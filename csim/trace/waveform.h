// Verilator's two waveform writers, each into a file that appears whole or not at all.
#ifndef CT_TRACE_WAVEFORM_H
#define CT_TRACE_WAVEFORM_H

extern "C" {
#include "base/output.h"
}

#include <verilated_fst_c.h>
#include <verilated_vcd_c.h>

#include <string>

namespace chiptest {

class Waveform {
public:
    Waveform() = default;
    Waveform(const Waveform &) = delete;
    Waveform &operator=(const Waveform &) = delete;
    virtual ~Waveform() {
        ct_output_discard(&output);
    }

    virtual ct_status open(const char *path, ct_error *error) = 0;
    virtual ct_status finish(ct_error *error) = 0;

protected:
    ct_output output{};
};

class VcdWaveform : public Waveform {
    // Verilator's own file would abort the program on a full disk.
    struct Sink : VerilatedVcdFile {
        bool open(const std::string &) override {
            return true;
        }
        void close() override {}
        ssize_t write(const char *bytes, ssize_t size) override;
        FILE *file = nullptr;
    } sink;

public:
    ct_status open(const char *path, ct_error *error) override;
    ct_status finish(ct_error *error) override;

    VerilatedVcdC writer{&sink};
};

// The FST writer needs a name, and makes files beside it, so it works in a folder of its own.
class FstWaveform : public Waveform {
    std::string folder, draft;

public:
    ~FstWaveform() override;
    ct_status open(const char *path, ct_error *error) override;
    ct_status finish(ct_error *error) override;

    VerilatedFstC writer;
};

} // namespace chiptest

#endif
