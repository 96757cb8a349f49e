#include "chiptest/evaluation.h"

const ct_weights *ct_default_weights(void) {
    static const ct_weights weights = {{
#include "eval/weights.inc"
    }};
    return &weights;
}
