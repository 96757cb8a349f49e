/* Perft by the software generator, on the calling thread. */
#ifndef CT_PERFT_SOFTWARE_H
#define CT_PERFT_SOFTWARE_H

#include "chiptest/chess.h"

/* Counts with the last ply in bulk. */
typedef uint64_t ct_perft_kernel(const ct_position *position, unsigned depth);

/* Call the first two only if the processor has their instructions. */
ct_perft_kernel ct_perft_avx512, ct_perft_avx2, ct_perft_portable;

typedef struct {
    const char *name;
    ct_perft_kernel *count;
} ct_simd_path;

/* NULL or "" names the best. CT_BAD_INPUT if the name is unknown or the processor lacks it. */
ct_status ct_simd_path_find(const char *name, ct_simd_path *path, ct_error *error);

/* With `bulk` this takes the best path. Without, it plays every move. */
uint64_t ct_software_perft(const ct_position *position, unsigned depth, bool bulk);

#endif
