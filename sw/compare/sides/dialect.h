/* Finds an engine's perft command, and how its answers end, by trying on the start position. */
#ifndef CT_COMPARE_SIDES_DIALECT_H
#define CT_COMPARE_SIDES_DIALECT_H

#include "compare/sides/engine.h"

/* Sets the engine's dialect. With a `command`, no other is tried. CT_FAILED says what came of each.
 */
ct_status ct_find_dialect(ct_other_engine *engine, const char *command, ct_error *error);

#endif
