#include "csim/faults/faults.h"

#include <string.h>

static const ct_fault faults[] = {
#include "faults/list.inc"
    {CT_SIDE_NONE, 0, NULL}};

unsigned ct_fault_count(ct_side side) {
    unsigned count = 0;
    for (const ct_fault *fault = faults; fault->name; fault++)
        count += fault->side == side;
    return count;
}

const ct_fault *ct_fault_chosen(ct_side side, uint64_t seed) {
    const unsigned count = ct_fault_count(side);
    uint64_t skip = count ? seed % count : 0;
    for (const ct_fault *fault = faults; fault->name; fault++)
        if (fault->side == side && !skip--)
            return fault;
    return NULL;
}

const ct_fault *ct_fault_named(const char *side, const char *name) {
    for (const ct_fault *fault = faults; fault->name; fault++)
        if (!strcmp(ct_side_name(fault->side), side) && !strcmp(fault->name, name))
            return fault;
    return NULL;
}
