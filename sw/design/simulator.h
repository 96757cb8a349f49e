/* A design's simulator, as a child process: a fault in the design cannot end the host. */
#ifndef CT_DESIGN_SIMULATOR_H
#define CT_DESIGN_SIMULATOR_H

#include "base/child.h"
#include "design/harness/protocol.h"

/* `waveform` is the file to record in, or NULL. End it with ct_child_stop(). */
ct_status ct_simulator_start(ct_child *simulator, const char *folder, const char *waveform,
                             ct_error *error);

ct_status ct_simulator_ask(ct_child *simulator, const ct_design_request *requests, unsigned count,
                           ct_error *error);

/* The reply to the oldest open request. CT_FAILED if the simulator gives none. */
ct_status ct_simulator_answer(ct_child *simulator, unsigned max_cycles, ct_design_reply *reply,
                              ct_error *error);

#endif
