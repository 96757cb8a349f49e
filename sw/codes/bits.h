/* Bit streams. Bytes fill from their lowest bit, and a field's lowest bit comes first. */
#ifndef CT_CODES_BITS_H
#define CT_CODES_BITS_H

#include <endian.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Start as {.bytes, .size}. The buffer need not be cleared: the last byte's spare bits become 0,
 * and so may up to 8 bytes after it. */
typedef struct {
    uint8_t *bytes;
    size_t size;   /* of the buffer, in bytes; what does not fit is dropped */
    size_t length; /* in bits, those dropped included */
} ct_bit_writer;

/* Start as {.bytes, .size}. Past the end it reads zeros. */
typedef struct {
    const uint8_t *bytes;
    size_t size;  /* in bytes */
    size_t taken; /* in bits, those past the end included */
} ct_bit_reader;

/* With the bits that its first byte holds already, a field of this length fits in one word. */
enum { CT_SHORT_FIELD = 56 };

static inline size_t ct_bytes_for_bits(size_t bits) {
    return (bits + 7) / 8;
}

static inline void ct_put_short_field(ct_bit_writer *writer, uint64_t value, unsigned count) {
    const size_t at = writer->length / 8;
    const unsigned held = writer->length % 8;
    writer->length += count;
    if (at >= writer->size)
        return;
    const uint64_t kept = held ? writer->bytes[at] & ((1U << held) - 1) : 0;
    const uint64_t word = htole64(kept | (value & ((UINT64_C(1) << count % 64) - 1)) << held);
    if (writer->size - at >= sizeof word)
        memcpy(writer->bytes + at, &word, sizeof word);
    else
        memcpy(writer->bytes + at, &word, writer->size - at);
}

/* Writes the low `count` bits of `value`: from 0 to 64. */
static inline void ct_put_bits(ct_bit_writer *writer, uint64_t value, unsigned count) {
    if (count > CT_SHORT_FIELD) {
        ct_put_short_field(writer, value, 32);
        value >>= 32;
        count -= 32;
    }
    ct_put_short_field(writer, value, count);
}

static inline uint64_t ct_get_short_field(ct_bit_reader *reader, unsigned count) {
    const size_t at = reader->taken / 8;
    const unsigned skipped = reader->taken % 8;
    reader->taken += count;
    uint64_t word = 0;
    if (at + sizeof word <= reader->size)
        memcpy(&word, reader->bytes + at, sizeof word);
    else if (at < reader->size)
        memcpy(&word, reader->bytes + at, (reader->size - at) % sizeof word);
    return le64toh(word) >> skipped & ((UINT64_C(1) << count) - 1);
}

/* Reads `count` bits: from 0 to 64. */
static inline uint64_t ct_get_bits(ct_bit_reader *reader, unsigned count) {
    if (count <= CT_SHORT_FIELD)
        return ct_get_short_field(reader, count);
    const uint64_t low = ct_get_short_field(reader, 32);
    return low | ct_get_short_field(reader, count - 32) << 32;
}

static inline bool ct_bits_overrun(const ct_bit_reader *reader) {
    return reader->taken > 8 * reader->size;
}

#endif
