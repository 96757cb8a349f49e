/* A build of the RTL to regress. The library has one; tests/regress/variant/ passes others. */
#ifndef CT_REGRESS_RTL_BUILD_H
#define CT_REGRESS_RTL_BUILD_H

#ifdef __cplusplus
extern "C" {
#endif

#include "chiptest/chip.h"

typedef struct {
    ct_chip_config config;
    ct_status (*open)(uint32_t power_up_seed, ct_chip **chip, ct_error *error);
    bool has_waveform; /* it is the RTL that csim/faults can trace */
} ct_rtl_build;

#ifdef __cplusplus
}
#endif

#endif
