/* Perft that says what kinds of move the last ply held. */
#ifndef CT_PERFT_STATS_H
#define CT_PERFT_STATS_H

#include "chiptest/perft.h"

/* Both add to `counts`, and need a depth of 1 or more. */
void ct_software_stats(const ct_position *position, unsigned depth, ct_perft_counts *counts);
ct_status ct_backend_stats(ct_backend *backend, unsigned depth, ct_perft_counts *counts,
                           ct_error *error);

#endif
