/* The search on a backend. */
#include "engine/board_backend.h"

#include "engine/tree.h"

const ct_tree ct_backend_tree = {start_tree, search_tree, NODES_BETWEEN_POLLS};
