/* Repeats a test on each backend that needs no device. */
#ifndef CT_TESTS_PERFT_BACKENDS_H
#define CT_TESTS_PERFT_BACKENDS_H

#include "support/support.h"

#define ON_BACKEND(suite, behaviour, backend)                                                      \
    Test(suite, behaviour##_on_##backend) {                                                        \
        behaviour(#backend);                                                                       \
    }

/* `behaviour` is a function that takes the backend's name. */
#define ON_EVERY_BACKEND(suite, behaviour)                                                         \
    ON_BACKEND(suite, behaviour, sw)                                                               \
    ON_BACKEND(suite, behaviour, model)                                                            \
    ON_BACKEND(suite, behaviour, rtl) ON_BACKEND(suite, behaviour, lockstep)

#endif
