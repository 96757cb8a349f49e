// Read before Verilator's code for the builds that `rtl` and `lockstep` run.
#ifndef CT_HARNESS_FAST_BITS_H
#define CT_HARNESS_FAST_BITS_H

// First, so that the inline functions that other objects share keep to the plain instruction set.
#include <verilated.h>

// Verilator's own takes 30 instructions.
#define VL_COUNTONES_Q(plane) static_cast<IData>(__builtin_popcountll(plane))

// For specialise-states. Its copies take too long to compile with a sanitizer.
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
#ifdef __x86_64__
#define CT_STATE_COPY static __attribute__((noinline, target("popcnt,bmi,bmi2")))
#define CT_STATE_COPIES_RUN __builtin_cpu_supports("bmi2")
#else
#define CT_STATE_COPY static __attribute__((noinline))
#define CT_STATE_COPIES_RUN true
#endif
#endif

// rtl.cpp opens such a build only with BMI2.
#if defined(CT_ONLY_WITH_BMI2) && defined(__x86_64__) && !defined(__clang__)
#pragma GCC target("popcnt,bmi,bmi2")
#endif

#endif
