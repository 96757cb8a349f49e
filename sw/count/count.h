/* Perft by the software generator, on the calling thread. */
#ifndef CT_COUNT_COUNT_H
#define CT_COUNT_COUNT_H

#include "chiptest/chess.h"

/* Counts with the last ply in bulk. */
typedef uint64_t ct_count_kernel(const ct_position *position, unsigned depth);

/* All but the last exist for one kind of processor, and need its instructions. */
ct_count_kernel ct_count_avx512, ct_count_avx2, ct_count_neon, ct_count_portable;

typedef struct {
    const char *name;
    ct_count_kernel *count;
} ct_simd_path;

/* NULL or "" names the best. CT_BAD_INPUT if the name is unknown or the processor lacks it. */
ct_status ct_simd_path_find(const char *name, ct_simd_path *path, ct_error *error);

/* With `bulk` this takes the best path. Without, it plays every move. */
uint64_t ct_count_leaves(const ct_position *position, unsigned depth, bool bulk);

#endif
