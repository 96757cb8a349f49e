#ifndef CT_BASE_CORES_H
#define CT_BASE_CORES_H

#include <sched.h>

/* The threads for a job that uses every core that this process may run on. */
static inline unsigned ct_every_core(void) {
    enum { MOST = 64 };
    cpu_set_t allowed;
    const int cores = sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : CPU_COUNT(&allowed);
    return cores < MOST ? (unsigned)cores : MOST;
}

#endif
