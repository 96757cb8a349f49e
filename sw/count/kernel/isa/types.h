/* The vector types, for a header that has defined LANES. */
#ifndef CT_COUNT_KERNEL_ISA_TYPES_H
#define CT_COUNT_KERNEL_ISA_TYPES_H

#include "base/inline.h"
#include "chess/bitboard.h"

enum { WIDTH = 8 * LANES };

typedef uint64_t lanes __attribute__((vector_size(WIDTH)));
typedef uint16_t byte_pairs __attribute__((vector_size(WIDTH)));
typedef uint8_t bytes __attribute__((vector_size(WIDTH)));
typedef int8_t signed_bytes __attribute__((vector_size(WIDTH)));

#define EVERY_BYTE(value) (CT_FILE_A * (value))

/* The populations of 0 to 7, and of 8 to 15, a byte each. */
#define NIBBLE_COUNTS 0x0302020102010100, 0x0403030203020201

#endif
