#ifndef CT_TESTS_DESIGN_FAULTY_DESIGN_H
#define CT_TESTS_DESIGN_FAULTY_DESIGN_H

#include "support/support.h"

/* Makes the scratch folder "my design": the example with a fault of faulty_adapter.sv, or "none",
 * and with these lines in its design.txt. Returns the backend's name. */
const char *faulty_design(const char *fault, const char *claims);

/* `chiptest WORDS` on that design. */
#define ON_DESIGN(words) "chiptest " words " --backend 'design:my design'"

#endif
