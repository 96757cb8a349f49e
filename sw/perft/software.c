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
