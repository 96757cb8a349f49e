/* A set of some of another's positions. */
#ifndef CT_SETS_BUILD_SELECT_H
#define CT_SETS_BUILD_SELECT_H

#include "sets/meter.h"
#include "sets/writer.h"

typedef struct {
    const ct_set *set;      /* of any version */
    ct_set_chooser *choose; /* NULL keeps them all */
    void *context;
    const ct_resources *resources;
    ct_stage stage;
} ct_selection;

/* Writes every shard, and leaves the writer open. */
ct_status ct_select_write(const ct_selection *selection, ct_set_writer *writer, ct_error *error);

#endif
