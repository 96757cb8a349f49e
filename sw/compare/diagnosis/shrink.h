/* Takes off the men, rights and counters that a fault does not need. */
#ifndef CT_COMPARE_DIAGNOSIS_SHRINK_H
#define CT_COMPARE_DIAGNOSIS_SHRINK_H

#include "compare/diagnosis/locate.h"

/* A position that a game can reach stays one. A trial that cannot be held counts as passed. */
void ct_shrink_fault(ct_judge *judge, ct_located_fault *fault);

#endif
