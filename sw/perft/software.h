/* Perft by the software generator, on the calling thread. */
#ifndef CT_PERFT_SOFTWARE_H
#define CT_PERFT_SOFTWARE_H

#include "chiptest/chess.h"

uint64_t ct_software_perft(const ct_position *position, unsigned depth, bool bulk);

#endif
