/* What lanes.h asks for, in the NEON of 64-bit Arm. */
#ifndef CT_COUNT_KERNEL_ISA_NEON_H
#define CT_COUNT_KERNEL_ISA_NEON_H

#define LANES 2
#include "count/kernel/isa/types.h"

#include <arm_neon.h>

CT_INLINE bytes same(bytes a, bytes b) {
    return (bytes)vceqq_u8((uint8x16_t)a, (uint8x16_t)b);
}

CT_INLINE bytes above(bytes a, bytes b) {
    return (bytes)vcgtq_s8((int8x16_t)a, (int8x16_t)b);
}

CT_INLINE lanes sum_bytes(bytes counts) {
    return (lanes)vpaddlq_u32(vpaddlq_u16(vpaddlq_u8((uint8x16_t)counts)));
}

CT_INLINE uint64_t bits_of(bytes mask) {
    const lanes halves = sum_bytes((bytes)((lanes)mask & UINT64_C(0x8040201008040201)));
    return halves[0] | halves[1] << 8;
}

CT_INLINE bytes zip_low(bytes a, bytes b) {
    return (bytes)vzip1q_u8((uint8x16_t)a, (uint8x16_t)b);
}

CT_INLINE bytes zip_high(bytes a, bytes b) {
    return (bytes)vzip2q_u8((uint8x16_t)a, (uint8x16_t)b);
}

CT_INLINE bytes count_bytes(bytes sets) {
    return (bytes)vcntq_u8((uint8x16_t)sets);
}

CT_INLINE bool meet(lanes a, lanes b) {
    return vmaxvq_u32((uint32x4_t)(a & b)) != 0;
}

CT_INLINE lanes where_empty(lanes squares) {
    return (lanes)vceqzq_u64((uint64x2_t)squares);
}

#endif
