/* Seeded random numbers (SplitMix64): the same on every machine, so that a seed names a run. */
#ifndef CT_BASE_RANDOM_H
#define CT_BASE_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state; /* any seed will do */
} ct_random;

/* A bijection that spreads every input bit over the output. */
static inline uint64_t ct_mix64(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static inline uint64_t ct_random_bits(ct_random *random) {
    return ct_mix64(random->state += 0x9e3779b97f4a7c15);
}

static inline uint32_t ct_random_below(ct_random *random, uint32_t bound) {
    return (uint32_t)((ct_random_bits(random) >> 32) * bound >> 32);
}

static inline bool ct_random_one_in(ct_random *random, uint32_t odds) {
    return ct_random_below(random, odds) == 0;
}

#endif
