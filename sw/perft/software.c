#include "perft/software.h"

#include "chess/movegen.h"

uint64_t ct_software_perft(const ct_position *position, unsigned depth, bool bulk) {
    if (!depth)
        return 1;
    ct_move_list list;
    ct_generate(position, &list);
    if (bulk && depth == 1)
        return list.count;
    uint64_t nodes = 0;
    for (unsigned i = 0; i < list.count; i++) {
        ct_position child = *position;
        ct_play(&child, list.moves[i]);
        nodes += ct_software_perft(&child, depth - 1, bulk);
    }
    return nodes;
}

static uint64_t count_in_bulk(const ct_position *position, unsigned depth) {
    return ct_software_perft(position, depth, true);
}

ct_status ct_simd_path_find(const char *name, ct_simd_path *path, ct_error *error) {
    (void)name, (void)error;
    *path = (ct_simd_path){"portable", count_in_bulk};
    return CT_OK;
}
