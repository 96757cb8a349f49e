/* The kernel's two views of a vector: `lanes` has a set of squares in each 64-bit lane, and `bytes`
 * a small number or a mask (0 or 255) in each byte. The compiler's flags choose the width, and its
 * own operators do all but the few things that each instruction set's header defines:
 *
 *   same(a, b), above(a, b)   masks of equal bytes, and of greater ones, taken as signed
 *   bits_of(mask)             a bit for each byte
 *   zip_low, zip_high         the first or last 8 of each 16 bytes of two vectors, interleaved
 *   count_bytes(a)            each byte's population
 *   sum_bytes(a)              each lane's sum of bytes
 *   meet(a, b)                whether any lane of `a` shares a square with the same lane of `b`
 *   where_empty(a)            all ones in the lanes that hold no square, else 0 */
#ifndef CT_COUNT_KERNEL_LANES_H
#define CT_COUNT_KERNEL_LANES_H

#if defined(CT_EMULATE_AVX512) || defined(__AVX512BW__)
#include "count/kernel/isa/avx512.h"
#elif defined(__AVX2__)
#include "count/kernel/isa/avx2.h"
#elif defined(CT_USE_NEON)
#include "count/kernel/isa/neon.h"
#else
#include "count/kernel/isa/portable.h"
#endif

#include <string.h>

CT_INLINE lanes every_lane(uint64_t squares) {
    return (lanes){0} + squares;
}

CT_INLINE bytes every_byte(int value) {
    return (bytes){0} + (uint8_t)value;
}

CT_INLINE bytes is_zero(bytes numbers) {
    return same(numbers, every_byte(0));
}

CT_INLINE lanes load_lanes(const uint64_t *words) {
    lanes loaded;
    memcpy(&loaded, words, sizeof loaded);
    return loaded;
}

CT_INLINE void store_lanes(uint64_t *words, lanes stored) {
    memcpy(words, &stored, sizeof stored);
}

CT_INLINE uint64_t sum_lanes(lanes counts) {
    uint64_t sum = 0;
#pragma GCC unroll 8
    for (int lane = 0; lane < LANES; lane++)
        sum += counts[lane];
    return sum;
}

CT_INLINE uint64_t in_any_lane(lanes squares) {
    uint64_t all = 0;
#pragma GCC unroll 8
    for (int lane = 0; lane < LANES; lane++)
        all |= squares[lane];
    return all;
}

/* A count for each byte that may pass 255. Even bytes carry into the odd ones of `mixed`. */
typedef struct {
    byte_pairs mixed, odd;
} wide_counts;

CT_INLINE void add_widely(wide_counts *sum, bytes counts) {
    sum->mixed += (byte_pairs)counts;
    sum->odd += (byte_pairs)counts >> 8;
}

CT_INLINE uint64_t sum_of_products(wide_counts a, wide_counts b) {
    const byte_pairs even_a = a.mixed - (a.odd << 8), even_b = b.mixed - (b.odd << 8);
    uint32_t sum = 0;
    for (int i = 0; i < WIDTH / 2; i++)
        sum += (uint32_t)even_a[i] * even_b[i] + (uint32_t)a.odd[i] * b.odd[i];
    return sum;
}

#endif
