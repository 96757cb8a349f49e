/* libFuzzer's entry. The first byte picks the scheme, and the rest is offered as a code. */
#include "chiptest/codes.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    const ct_scheme scheme = (ct_scheme)(data[0] % (CT_SCHEME_COMPACT + 1));
    ct_position position;
    ct_error error;
    const ct_status status = ct_decode(data + 1, size - 1, scheme, &position, &error);
    if (status == CT_BAD_INPUT)
        return 0;
    ct_code code;
    if (status != CT_OK || ct_encode(&position, scheme, &code, &error) != CT_OK ||
        ct_code_size(&code) != size - 1 || memcmp(code.bytes, data + 1, size - 1) != 0)
        abort();
    return 0;
}
