/* Builds one ply of a search from the ply before: it spools the children, and then sorts them. */
#ifndef CT_SETS_BUILD_PLY_H
#define CT_SETS_BUILD_PLY_H

#include "sets/build/expand.h"
#include "sets/build/ranks.h"
#include "sets/meter.h"

typedef struct {
    const ct_set_ranks *ranks;
    const ct_set *parents;
    const ct_set *earlier; /* positions to add as they are; may be NULL */
    const ct_backend_spec *backend;
    const ct_resources *resources;
    ct_progress progress;
    ct_chip_work *work; /* is added to */
} ct_ply;

/* Writes every shard that this rank keeps, and leaves the writer open. */
ct_status ct_ply_build(const ct_ply *ply, ct_set_writer *writer, ct_error *error);

#endif
