#include "csim/model/geometry.h"

#include <stdlib.h>

static void connect(model_wires *wires, int from, int to) {
    const int files = to % 8 - from % 8, ranks = to / 8 - from / 8;
    const plane end = square_plane((unsigned)to);
    plane *lines = to > from ? wires->rising : wires->falling;
    if (files == 0)
        lines[AXIS_FILE] |= end;
    if (ranks == 0)
        lines[AXIS_RANK] |= end;
    if (files == ranks)
        lines[AXIS_DIAG] |= end;
    if (files == -ranks)
        lines[AXIS_ANTI] |= end;
    if (abs(files * ranks) == 2)
        wires->knight |= end;
    if (abs(files) <= 1 && abs(ranks) <= 1)
        wires->king |= end;
}

void ct_model_wire_up(model_geometry *geometry) {
    for (int from = 0; from < 64; from++) {
        geometry->from[from] = (model_wires){0};
        for (int to = 0; to < 64; to++)
            if (to != from)
                connect(&geometry->from[from], from, to);
    }
}
