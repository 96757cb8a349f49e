#include "design/simulator.h"

#include "base/error.h"
#include "design/folder.h"

#include <stddef.h>
#include <unistd.h>

/* The simulator bounds its own cycles and processor time. These catch one that waits for ever. */
enum { PATIENCE_SECONDS = 30, SLOWEST_CYCLES_A_SECOND = 1000 };

static ct_status blame_simulator(ct_status status, ct_error *error) {
    if (status != CT_OK)
        ct_error_prefix(error, "the design's simulator");
    return status;
}

ct_status ct_simulator_start(ct_child *simulator, const char *folder, const char *waveform,
                             ct_error *error) {
    char program[PATH_MAX], greeting[sizeof CT_DESIGN_GREETING];
    CT_TRY(ct_design_path(folder, CT_DESIGN_SIMULATOR, program, error));
    if (access(program, F_OK) != 0)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "the last build of %s did not succeed: run 'chiptest adapt' again", folder);
    const char *const words[] = {program, waveform ? "--waveform" : NULL, waveform, NULL};
    CT_TRY(blame_simulator(ct_child_start_program(simulator, words, error), error));
    ct_child_allow(simulator, PATIENCE_SECONDS);
    CT_TRY(blame_simulator(ct_child_receive(simulator, greeting, sizeof greeting, error), error));
    if (memcmp(greeting, CT_DESIGN_GREETING, sizeof greeting) != 0)
        return CT_FAIL(error, CT_BAD_INPUT,
                       "another version of ChipTest built %s: run 'chiptest adapt' again", folder);
    return CT_OK;
}

ct_status ct_simulator_ask(ct_child *simulator, const ct_design_request *requests, unsigned count,
                           ct_error *error) {
    ct_child_allow(simulator, PATIENCE_SECONDS);
    return blame_simulator(ct_child_send(simulator, requests, count * sizeof *requests, error),
                           error);
}

static ct_status receive(ct_child *simulator, ct_design_reply *reply, ct_error *error) {
    CT_TRY(ct_child_receive(simulator, reply, offsetof(ct_design_reply, moves), error));
    if (reply->count > CT_DESIGN_MOST_MOVES || reply->outcome > CT_DESIGN_STOPPED)
        return CT_FAIL(error, CT_FAILED, "it gave a reply that makes no sense");
    return ct_child_receive(simulator, reply->moves, reply->count * sizeof *reply->moves, error);
}

ct_status ct_simulator_answer(ct_child *simulator, unsigned max_cycles, ct_design_reply *reply,
                              ct_error *error) {
    ct_child_allow(simulator, PATIENCE_SECONDS + (double)max_cycles / SLOWEST_CYCLES_A_SECOND);
    return blame_simulator(receive(simulator, reply, error), error);
}
