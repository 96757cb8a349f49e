/* Holds a vector path to the scalar generator, with no library, so that it also cross-compiles. */
#ifndef CT_TESTS_PERFT_KERNEL_CHECK_H
#define CT_TESTS_PERFT_KERNEL_CHECK_H

#include "chess/movegen.h"
#include "chess/random_position.h"
#include "count/count.h"

static inline uint64_t scalar_perft(const ct_position *position, unsigned depth) {
    ct_move_list list;
    ct_generate(position, &list);
    uint64_t nodes = depth == 1 ? list.count : 0;
    for (unsigned i = 0; depth > 1 && i < list.count; i++) {
        ct_position child = *position;
        ct_play(&child, list.moves[i]);
        nodes += scalar_perft(&child, depth - 1);
    }
    return nodes;
}

/* Returns the depth of the first wrong count, with its position, or 0. Depth 2 plays every move
 * but the last; at 3 a group holds one position's children, and at 4 those of several. */
static inline unsigned first_random_error(ct_count_kernel *kernel, int positions,
                                          ct_position *position) {
    enum { MOST_AT_DEPTH_2 = 600 };
    ct_random random = {2024};
    for (int i = 0; i < positions; i++) {
        ct_random_position(&random, position);
        const bool deep = i % 10 == 0 && scalar_perft(position, 2) <= MOST_AT_DEPTH_2;
        for (unsigned depth = 2; depth <= (deep ? 4U : 3U); depth++)
            if (kernel(position, depth) != scalar_perft(position, depth))
                return depth;
    }
    return 0;
}

#endif
