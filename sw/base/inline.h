#ifndef CT_BASE_INLINE_H
#define CT_BASE_INLINE_H

/* For hot code that must take its caller's constants and instruction set. */
#define CT_INLINE static inline __attribute__((always_inline))

#endif
