/* Look-ups that read a set's file. Through its map, a file that is cut short ends the process. */
#ifndef CT_PYTHON_NATIVE_LOOK_UP_H
#define CT_PYTHON_NATIVE_LOOK_UP_H

#include "chiptest/sets.h"

/* As ct_set_find_many(). */
ct_status ct_set_find_by_reading(const ct_set *set, const ct_position *positions, size_t count,
                                 uint64_t *paths, ct_error *error);

#endif
