/* What lanes.h asks for, in AVX2. */
#ifndef CT_COUNT_KERNEL_ISA_AVX2_H
#define CT_COUNT_KERNEL_ISA_AVX2_H

#define LANES 4
#include "count/kernel/isa/types.h"

#include <immintrin.h>

CT_INLINE bytes same(bytes a, bytes b) {
    return (bytes)(a == b);
}

CT_INLINE bytes above(bytes a, bytes b) {
    return (bytes)_mm256_cmpgt_epi8((__m256i)a, (__m256i)b);
}

CT_INLINE uint64_t bits_of(bytes mask) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)mask);
}

CT_INLINE bytes zip_low(bytes a, bytes b) {
    return (bytes)_mm256_unpacklo_epi8((__m256i)a, (__m256i)b);
}

CT_INLINE bytes zip_high(bytes a, bytes b) {
    return (bytes)_mm256_unpackhi_epi8((__m256i)a, (__m256i)b);
}

CT_INLINE bytes count_bytes(bytes sets) {
    const __m256i table = (__m256i)(lanes){NIBBLE_COUNTS, NIBBLE_COUNTS};
    return (bytes)_mm256_shuffle_epi8(table, (__m256i)(sets & 15)) +
           (bytes)_mm256_shuffle_epi8(table, (__m256i)((bytes)((lanes)sets >> 4) & 15));
}

CT_INLINE lanes sum_bytes(bytes counts) {
    return (lanes)_mm256_sad_epu8((__m256i)counts, _mm256_setzero_si256());
}

CT_INLINE bool meet(lanes a, lanes b) {
    return !_mm256_testz_si256((__m256i)a, (__m256i)b);
}

CT_INLINE lanes where_empty(lanes squares) {
    return (lanes)(squares == 0);
}

#endif
