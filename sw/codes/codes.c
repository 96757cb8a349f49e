/* The three schemes behind one pair of calls, which holds them to one code for one position. */
#include "base/error.h"
#include "codes/compact.h"
#include "codes/huffman.h"
#include "codes/list.h"

_Static_assert(CT_LIST_MAX_BITS <= 8 * CT_MAX_CODE_SIZE &&
                   8 + CT_HUFFMAN_MAX_BITS <= 8 * CT_MAX_CODE_SIZE,
               "every code fits");

static ct_status check_scheme(ct_scheme scheme, ct_error *error) {
    if ((unsigned)scheme > CT_SCHEME_COMPACT)
        return CT_FAIL(error, CT_BAD_INPUT, "there is no scheme %u", (unsigned)scheme);
    return CT_OK;
}

ct_status ct_encode(const ct_position *position, ct_scheme scheme, ct_code *code, ct_error *error) {
    CT_TRY(check_scheme(scheme, error));
    CT_TRY(ct_position_validate(position, error));
    *code = (ct_code){0};
    if (scheme == CT_SCHEME_COMPACT) {
        ct_compact_encode(position, code);
        return CT_OK;
    }
    ct_bit_writer writer = {.bytes = code->bytes, .size = sizeof code->bytes};
    (scheme == CT_SCHEME_LIST ? ct_list_encode : ct_huffman_encode)(position, &writer);
    code->bits = (unsigned)writer.length;
    return CT_OK;
}

static ct_status decode_exactly(const uint8_t *bytes, size_t size, ct_scheme scheme,
                                ct_position *position, ct_error *error) {
    if (!size || size > CT_MAX_CODE_SIZE)
        return CT_FAIL(error, CT_BAD_INPUT, "a code has 1 to %d bytes, not %zu", CT_MAX_CODE_SIZE,
                       size);
    ct_bit_reader reader = {.bytes = bytes, .size = size};
    CT_TRY(scheme == CT_SCHEME_COMPACT ? ct_compact_decode(bytes, size, position, error)
           : scheme == CT_SCHEME_LIST  ? ct_list_decode(&reader, position, error)
                                       : ct_huffman_decode(&reader, position, error));
    ct_code code;
    CT_TRY(ct_encode(position, scheme, &code, error));
    const size_t proper = ct_code_size(&code);
    if (size < proper)
        return CT_FAIL(error, CT_BAD_INPUT, "the code ends early");
    if (memcmp(bytes, code.bytes, proper) != 0)
        return CT_FAIL(error, CT_BAD_INPUT, "the code has stray bits");
    if (size > proper)
        return CT_FAIL(error, CT_BAD_INPUT, "the code ends after %zu of the %zu bytes", proper,
                       size);
    return CT_OK;
}

ct_status ct_decode(const uint8_t *bytes, size_t size, ct_scheme scheme, ct_position *position,
                    ct_error *error) {
    CT_TRY(check_scheme(scheme, error));
    ct_position decoded;
    const ct_status status = decode_exactly(bytes, size, scheme, &decoded, error);
    if (status == CT_OK)
        *position = decoded;
    else
        ct_error_prefix(error, "no position's code");
    return status;
}
