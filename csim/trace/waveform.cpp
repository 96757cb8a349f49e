#include "csim/trace/waveform.h"

extern "C" {
#include "base/error.h"
}

#include <cstdlib>
#include <unistd.h>

namespace chiptest {

// A write error stays in the stream, and the commit reports it.
ssize_t VcdWaveform::Sink::write(const char *bytes, ssize_t size) {
    if (file)
        fwrite(bytes, 1, static_cast<size_t>(size), file);
    return size;
}

ct_status VcdWaveform::open(const char *path, ct_error *error) {
    CT_TRY(ct_output_open(&output, path, error));
    sink.file = output.file;
    writer.open(path);
    return CT_OK;
}

ct_status VcdWaveform::finish(ct_error *error) {
    writer.close();
    sink.file = nullptr;
    return ct_output_commit(&output, error);
}

FstWaveform::~FstWaveform() {
    if (draft.empty())
        return;
    if (writer.isOpen())
        writer.close();
    unlink(draft.c_str());
    rmdir(folder.c_str());
}

ct_status FstWaveform::open(const char *path, ct_error *error) {
    CT_TRY(ct_output_open(&output, path, error));
    const char *temporary = getenv("TMPDIR");
    folder = std::string(temporary && *temporary ? temporary : "/tmp") + "/chiptest-XXXXXX";
    if (!mkdtemp(folder.data()))
        return ct_fail_errno(error, "create", folder.c_str());
    draft = folder + "/draft.fst";
    writer.open(draft.c_str());
    return CT_OK;
}

ct_status FstWaveform::finish(ct_error *error) {
    writer.close();
    FILE *written = fopen(draft.c_str(), "rbe");
    if (!written)
        return ct_fail_errno(error, "read", draft.c_str());
    char block[BUFSIZ];
    while (!feof(written) && !ferror(written))
        fwrite(block, 1, fread(block, 1, sizeof block, written), output.file);
    const ct_status status = ferror(written) ? ct_fail_errno(error, "read", draft.c_str()) : CT_OK;
    fclose(written);
    return status == CT_OK ? ct_output_commit(&output, error) : status;
}

} // namespace chiptest
