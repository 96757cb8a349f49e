/* What lanes.h asks for, in the compiler's own vectors. Every x86-64 also has SSE2. */
#ifndef CT_COUNT_KERNEL_ISA_PORTABLE_H
#define CT_COUNT_KERNEL_ISA_PORTABLE_H

#define LANES 2
#include "count/kernel/isa/types.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (bytes){__VA_ARGS__})
#endif

CT_INLINE bytes same(bytes a, bytes b) {
    return (bytes)(a == b);
}

CT_INLINE bytes above(bytes a, bytes b) {
    return (bytes)((signed_bytes)a > (signed_bytes)b);
}

CT_INLINE lanes sum_bytes(bytes counts) {
#ifdef __SSE2__
    return (lanes)_mm_sad_epu8((__m128i)counts, _mm_setzero_si128());
#else
    lanes sums = (lanes)(((byte_pairs)counts & 255) + ((byte_pairs)counts >> 8));
    sums += sums >> 32;
    return (sums + (sums >> 16)) & UINT16_MAX;
#endif
}

CT_INLINE uint64_t bits_of(bytes mask) {
#ifdef __SSE2__
    return (uint32_t)_mm_movemask_epi8((__m128i)mask);
#else
    const bytes bits = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const lanes halves = sum_bytes(mask & bits);
    return halves[0] | halves[1] << 8;
#endif
}

CT_INLINE bytes zip_low(bytes a, bytes b) {
    return SHUFFLE(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

CT_INLINE bytes zip_high(bytes a, bytes b) {
    return SHUFFLE(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

CT_INLINE bytes count_bytes(bytes sets) {
    const lanes pairs = (lanes)sets - ((lanes)sets >> 1 & EVERY_BYTE(0x55));
    const lanes nibbles = (pairs & EVERY_BYTE(0x33)) + (pairs >> 2 & EVERY_BYTE(0x33));
    return (bytes)(nibbles + (nibbles >> 4)) & 15;
}

CT_INLINE bool meet(lanes a, lanes b) {
    const lanes both = a & b;
    return (both[0] | both[1]) != 0;
}

/* SSE2 cannot compare 64 bits at once. */
CT_INLINE lanes where_empty(lanes squares) {
    return ((squares | -squares) >> 63) - 1;
}

#endif
