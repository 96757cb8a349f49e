/* The compact code: arithmetic coding of the answers in questions.h, by the odds in model.h. A
 * position that the model finds strange gets a marker byte and its list or Huffman code instead.
 *
 * No code is the start of another. Unlike those two codes, the arithmetic one fills bytes from
 * their highest bit, and so must begin on a byte. */
#ifndef CT_CODES_COMPACT_H
#define CT_CODES_COMPACT_H

#include "chiptest/codes.h"

/* `code` must be zeroed. */
void ct_compact_encode(const ct_position *position, ct_code *code);

/* Gives the accepted position that the bytes lead to, or CT_BAD_INPUT. Other bytes than its code
 * can lead to it too, so the caller compares. */
ct_status ct_compact_decode(const uint8_t *bytes, size_t size, ct_position *position,
                            ct_error *error);

#endif
