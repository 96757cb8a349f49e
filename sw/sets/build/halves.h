/* Gives each distinct half a number, and sorts the numbers. A ply has far fewer halves than
 * positions, so this leaves little to compare. */
#ifndef CT_SETS_BUILD_HALVES_H
#define CT_SETS_BUILD_HALVES_H

#include "sets/entry.h"

/* Start zeroed. */
typedef struct {
    ct_half *halves; /* by their numbers, which count from 0 */
    uint32_t count;
    uint32_t *order; /* the numbers below `sorted`, in the order of their halves */
    uint32_t sorted;
    size_t capacity, order_capacity;
    uint32_t *slots; /* a hash table of each number plus 1 */
    unsigned slot_bits;
} ct_halves;

/* The most memory for each half, its sorting included. */
enum { CT_HALF_MEMORY = sizeof(ct_half) + 7 * sizeof(uint32_t) };

/* Makes room for so many new halves. False if the memory is refused. */
bool ct_halves_reserve(ct_halves *self, uint32_t more);

CT_INLINE uint32_t *ct_halves_slot(const ct_halves *self, const ct_half *half) {
    const uint64_t *planes = half->planes, last = (UINT64_C(1) << self->slot_bits) - 1;
    /* The rotations keep a plane's high ranks from leaving only the top bits. */
    const uint64_t sum = planes[0] * 0x9e3779b97f4a7c15 +
                         (planes[1] << 21 | planes[1] >> 43) * 0xbf58476d1ce4e5b9 +
                         (planes[2] << 42 | planes[2] >> 22) * 0x94d049bb133111eb;
    uint64_t at = (sum ^ sum >> 32) * 0x9e3779b97f4a7c15 >> (64 - self->slot_bits);
    while (self->slots[at] && ct_half_changes(&self->halves[self->slots[at] - 1], half))
        at = (at + 1) & last;
    return &self->slots[at];
}

/* A new half gets the next number, and needs room. */
CT_INLINE uint32_t ct_halves_number(ct_halves *self, const ct_half *half) {
    uint32_t *slot = ct_halves_slot(self, half);
    if (!*slot) {
        self->halves[self->count] = *half;
        *slot = ++self->count;
    }
    return *slot - 1;
}

/* Brings `order` up to date. False if the memory is refused. */
bool ct_halves_sort(ct_halves *self);

/* Leaves it zeroed. */
void ct_halves_free(ct_halves *self);

#endif
