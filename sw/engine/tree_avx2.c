/* The same as tree_portable.c, but on x86-64 the build gives this file AVX2, BMI and POPCNT. */
#include "engine/board_inline.h"

#include "engine/tree.h"

const ct_tree ct_avx2_tree = {start_tree, search_tree, NODES_BETWEEN_POLLS};
