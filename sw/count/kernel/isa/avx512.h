/* What lanes.h asks for, in AVX-512. CT_EMULATE_AVX512 takes the instructions from SIMDe's plain C,
 * so that any processor can test the path. */
#ifndef CT_COUNT_KERNEL_ISA_AVX512_H
#define CT_COUNT_KERNEL_ISA_AVX512_H

#define LANES 8
#include "count/kernel/isa/types.h"

#ifdef CT_EMULATE_AVX512
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
/* Inlined, the emulation takes minutes to compile. */
#define INSTRUCTION static __attribute__((noinline))
#else
#include <immintrin.h>
#define INSTRUCTION CT_INLINE
#endif

INSTRUCTION bytes same(bytes a, bytes b) {
    return (bytes)_mm512_movm_epi8(_mm512_cmpeq_epi8_mask((__m512i)a, (__m512i)b));
}

INSTRUCTION bytes above(bytes a, bytes b) {
    return (bytes)_mm512_movm_epi8(_mm512_cmpgt_epi8_mask((__m512i)a, (__m512i)b));
}

INSTRUCTION uint64_t bits_of(bytes mask) {
    return _mm512_movepi8_mask((__m512i)mask);
}

INSTRUCTION bytes zip_low(bytes a, bytes b) {
    return (bytes)_mm512_unpacklo_epi8((__m512i)a, (__m512i)b);
}

INSTRUCTION bytes zip_high(bytes a, bytes b) {
    return (bytes)_mm512_unpackhi_epi8((__m512i)a, (__m512i)b);
}

INSTRUCTION bytes count_bytes(bytes sets) {
    const __m512i table =
        (__m512i)(lanes){NIBBLE_COUNTS, NIBBLE_COUNTS, NIBBLE_COUNTS, NIBBLE_COUNTS};
    return (bytes)_mm512_shuffle_epi8(table, (__m512i)(sets & 15)) +
           (bytes)_mm512_shuffle_epi8(table, (__m512i)((bytes)((lanes)sets >> 4) & 15));
}

INSTRUCTION lanes sum_bytes(bytes counts) {
    return (lanes)_mm512_sad_epu8((__m512i)counts, _mm512_setzero_si512());
}

INSTRUCTION bool meet(lanes a, lanes b) {
    return _mm512_test_epi64_mask((__m512i)a, (__m512i)b) != 0;
}

INSTRUCTION lanes where_empty(lanes squares) {
    return (lanes)(squares == 0);
}

#endif
