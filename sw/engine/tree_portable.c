/* The search on the software generator, for any processor. */
#include "engine/board_inline.h"

#include "engine/tree.h"

const ct_tree ct_portable_tree = {start_tree, search_tree, NODES_BETWEEN_POLLS};
