/* Chooses among the vector paths at run time. */
#include "count/count.h"

#include "base/error.h"
#include "base/processor.h"
#include "chess/movegen.h"

#include <string.h>

enum { AVX512, AVX2, NEON, PORTABLE, PATHS };

/* NULL if this processor cannot run the path. */
static ct_count_kernel *kernel_of(int path) {
#ifdef __x86_64__
    if (path == AVX2 && ct_has_avx2())
        return ct_count_avx2;
    if (path == AVX512 && ct_has_avx512())
        return ct_count_avx512;
#elif defined(__AARCH64EL__)
    if (path == NEON)
        return ct_count_neon;
#endif
    return path == PORTABLE ? ct_count_portable : NULL;
}

ct_status ct_simd_path_find(const char *name, ct_simd_path *path, ct_error *error) {
    static const char *const names[PATHS] = {"avx512", "avx2", "neon", "portable"};
    for (int each = 0; each < PATHS; each++) {
        *path = (ct_simd_path){names[each], kernel_of(each)};
        if (name && *name ? strcmp(name, path->name) != 0 : !path->count)
            continue;
        return path->count ? CT_OK
                           : CT_FAIL(error, CT_BAD_INPUT, "this processor cannot run the %s path",
                                     path->name);
    }
    return CT_FAIL(error, CT_BAD_INPUT,
                   "the vector path is '%.40s', not avx512, avx2, neon or portable", name);
}

static uint64_t play_every_move(const ct_position *position, unsigned depth) {
    if (!depth)
        return 1;
    ct_move_list list;
    ct_generate(position, &list);
    uint64_t nodes = 0;
    for (unsigned i = 0; i < list.count; i++) {
        ct_position child = *position;
        ct_play(&child, list.moves[i]);
        nodes += play_every_move(&child, depth - 1);
    }
    return nodes;
}

uint64_t ct_count_leaves(const ct_position *position, unsigned depth, bool bulk) {
    if (!bulk)
        return play_every_move(position, depth);
    int best = 0;
    while (!kernel_of(best))
        best++;
    return kernel_of(best)(position, depth);
}
