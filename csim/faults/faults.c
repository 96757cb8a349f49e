#include "csim/faults/faults.h"

#include <string.h>

static const ct_fault faults[] = {
#include "faults/list.inc"
    {.name = NULL}};

unsigned ct_fault_count(unsigned sides) {
    unsigned count = 0;
    for (const ct_fault *fault = faults; fault->name; fault++)
        count += fault->sides == sides && !fault->is_long;
    return count;
}

const ct_fault *ct_fault_chosen(unsigned sides, uint64_t seed) {
    const unsigned count = ct_fault_count(sides);
    uint64_t skip = count ? seed % count : 0;
    for (const ct_fault *fault = faults; fault->name; fault++)
        if (fault->sides == sides && !fault->is_long && !skip--)
            return fault;
    return NULL;
}

const ct_fault *ct_fault_named(const char *name) {
    for (const ct_fault *fault = faults; fault->name; fault++)
        if (!strcmp(fault->name, name))
            return fault;
    return NULL;
}
