/* Sorts entries of one shard in memory, and adds up the paths of equal ones.
 *
 * It numbers the halves, and groups the entries by their fronts. A front's positions are then
 * summed in an array of the back halves, which stays in the cache. Quiet children exist only there.
 */
#ifndef CT_SETS_BUILD_SORTER_H
#define CT_SETS_BUILD_SORTER_H

#include "sets/build/batch.h"
#include "sets/segment.h"

/* It needs about so much memory, and is faster the more of a shard fits. */
enum { CT_SORTER_LEAST_MEMORY = 512 * 1024 };

typedef struct ct_sorter ct_sorter;

ct_status ct_sorter_open(double memory, ct_sorter **sorter, ct_error *error);
void ct_sorter_close(ct_sorter *sorter); /* NULL is allowed */

/* Write it before adding to a full one. */
bool ct_sorter_is_full(const ct_sorter *sorter);
ct_status ct_sorter_add(ct_sorter *sorter, const ct_entry *entry, ct_entry_role role,
                        ct_error *error);

/* Empties it into the segment. */
ct_status ct_sorter_write(ct_sorter *sorter, ct_segment *segment, ct_error *error);

#endif
