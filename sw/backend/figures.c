#include "backend/figures.h"

#include "base/error.h"

#include <math.h>

void ct_board_figures_add(ct_board_figures *sum, ct_board_figures part) {
    sum->cycles += part.cycles;
    sum->requests += part.requests;
    sum->link_bytes += part.link_bytes;
    sum->board_seconds += part.board_seconds;
    sum->design_positions += part.design_positions;
    sum->design_moves += part.design_moves;
}

ct_status ct_board_figures_sum(ct_board_figures *figures, ct_summation *sum, ct_error *error) {
    const bool unknown = isnan(figures->board_seconds);
    const uint64_t nanoseconds = unknown ? 0 : (uint64_t)llround(figures->board_seconds * 1e9);
    uint64_t all[] = {figures->cycles, figures->requests,         figures->link_bytes,  nanoseconds,
                      unknown,         figures->design_positions, figures->design_moves};
    CT_TRY(sum(all, sizeof all / sizeof *all, error));
    const double seconds = all[4] ? NAN : (double)all[3] / 1e9;
    *figures = (ct_board_figures){all[0], all[1], all[2], seconds, all[5], all[6]};
    return CT_OK;
}
