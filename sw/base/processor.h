/* What the processor that runs this can do. Off x86-64, every answer is false. */
#ifndef CT_BASE_PROCESSOR_H
#define CT_BASE_PROCESSOR_H

#include <stdbool.h>

#ifdef __x86_64__
#define CT_PROCESSOR_HAS(feature) __builtin_cpu_supports(feature)
#else
#define CT_PROCESSOR_HAS(feature) false
#endif

/* With BMI and POPCNT. */
static inline bool ct_has_bmi2(void) {
    return CT_PROCESSOR_HAS("bmi") && CT_PROCESSOR_HAS("bmi2") && CT_PROCESSOR_HAS("popcnt");
}

/* With all of the above. */
static inline bool ct_has_avx2(void) {
    return ct_has_bmi2() && CT_PROCESSOR_HAS("avx2");
}

/* F, BW and DQ, with all of the above. */
static inline bool ct_has_avx512(void) {
    return ct_has_avx2() && CT_PROCESSOR_HAS("avx512f") && CT_PROCESSOR_HAS("avx512bw") &&
           CT_PROCESSOR_HAS("avx512dq");
}

#endif
