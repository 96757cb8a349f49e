/* The built-in suite and random positions on each vector path of 64-bit Arm. It takes only the
 * software generator, so that it cross-compiles with no library. */
#include "count/count.h"
#include "chess/notation.h"
#include "perft/kernel_check.h"
#include "perft/suite/built_in.h"

#include <stdio.h>

enum { RANDOM_POSITIONS = 500 };

static bool passes_the_suite(ct_count_kernel *kernel) {
    for (const ct_built_in_position *each = ct_built_in_suite; each->fen; each++) {
        ct_setup setup;
        const char *rest;
        if (ct_fen_read_prefix(each->fen, &setup, &rest, NULL) != CT_OK)
            return false;
        for (unsigned i = 0; each->nodes[i]; i++)
            if (kernel(&setup.position, i + 1) != each->nodes[i]) {
                printf("wrong at depth %u of %s\n", i + 1, each->fen);
                return false;
            }
    }
    return true;
}

static bool counts_right(const char *name) {
    ct_simd_path path;
    ct_position position;
    if (ct_simd_path_find(name, &path, NULL) != CT_OK || !passes_the_suite(path.count))
        return false;
    const unsigned depth = first_random_error(path.count, RANDOM_POSITIONS, &position);
    if (depth)
        printf("wrong at depth %u of %s\n", depth, ct_fen_write(&position, (char[CT_FEN_SIZE]){0}));
    return !depth;
}

int main(void) {
    const bool neon = counts_right("neon"), portable = counts_right("portable");
    printf("neon %s, portable %s\n", neon ? "passed" : "FAILED", portable ? "passed" : "FAILED");
    return !(neon && portable);
}
