#include "sets/delta.h"

enum { SQUARE_BITS = 6, NEW_MAN_BITS = 1 + SQUARE_BITS + CT_PLANES };

/* In the long form a pawn keeps its file, so the low bits of its target are left out. */
static unsigned known_file_bits(const ct_half *half, int source) {
    return 3 * (unsigned)((half->planes[0] & ~half->planes[1] & ~half->planes[2]) >> source & 1);
}

void ct_put_long_change(ct_bit_writer *stream, const ct_half *from, const ct_half *to) {
    const uint64_t changes = ct_half_changes(from, to);
    uint64_t arrivals = changes & ct_half_men(to), leaving = 0;
    unsigned count = 0;
    for (uint64_t men = ct_half_men(from); men; men &= men - 1)
        leaving |= (uint64_t)((changes & men & -men) != 0) << count++;
    ct_put_short_field(stream, CT_LONG_FORM, CT_COUNT_BITS + 1);
    ct_put_bits(stream, leaving, count);

    for (uint64_t leavers = changes & ct_half_men(from); leavers;) {
        const int source = ct_pop_square(&leavers);
        const unsigned file_bits = known_file_bits(from, source);
        const uint64_t in_reach = arrivals & (file_bits ? CT_FILE_A << source % 8 : UINT64_MAX);
        uint64_t rest = in_reach;
        const int target = ct_target_of(from, to, source, &rest);
        arrivals ^= in_reach ^ rest;
        ct_put_short_field(stream, (uint64_t)target >> file_bits, SQUARE_BITS - file_bits);
    }
    while (arrivals) {
        const int square = ct_pop_square(&arrivals);
        uint64_t man = 1 | (uint64_t)square << 1;
        for (int plane = 0; plane < CT_PLANES; plane++)
            man |= (to->planes[plane] >> square & 1) << (1 + SQUARE_BITS + plane);
        ct_put_short_field(stream, man, NEW_MAN_BITS);
    }
    ct_put_short_field(stream, 0, 1);
}

ct_field ct_change_field(const ct_half *from, const ct_half *to) {
    const ct_field field = ct_short_change(from, to);
    if (field.length)
        return field;
    uint8_t bytes[2 * sizeof(uint64_t)];
    ct_bit_writer stream = {bytes, sizeof bytes, 0};
    ct_put_long_change(&stream, from, to);
    if (stream.length >= CT_SHORT_FIELD)
        return field;
    ct_bit_reader written = {bytes, sizeof bytes, 0};
    return (ct_field){ct_get_short_field(&written, (unsigned)stream.length),
                      (unsigned)stream.length};
}

void ct_get_long_change(ct_bit_reader *stream, ct_half *half) {
    ct_bit_reader ahead = *stream;
    uint64_t leaving = ct_get_bits(&ahead, 64), left = 0;
    for (uint64_t men = ct_half_men(half); men; men &= men - 1, leaving >>= 1) {
        left |= men & -men & -(leaving & 1);
        stream->taken++;
    }
    ct_half arrived = {0};
    for (uint64_t leavers = left; leavers;) {
        const int source = ct_pop_square(&leavers);
        const unsigned file_bits = known_file_bits(half, source);
        const int target = (int)ct_get_short_field(stream, SQUARE_BITS - file_bits) << file_bits;
        ct_carry_man(half, source, target | (source & ((1 << file_bits) - 1)), &arrived);
    }
    for (uint64_t man; (man = ct_peek_bits(stream)) & 1; stream->taken += NEW_MAN_BITS)
        for (int plane = 0; plane < CT_PLANES; plane++)
            arrived.planes[plane] |= (man >> (1 + SQUARE_BITS + plane) & 1) << (man >> 1 & 63);
    stream->taken++;
    ct_replace_men(half, left, &arrived);
}

uint64_t ct_get_gamma(ct_bit_reader *stream) {
    ct_bit_reader ahead = *stream;
    const uint64_t bits = ct_get_bits(&ahead, 63);
    if (!bits)
        return 0;
    const int low_bits = ct_first_square(bits);
    stream->taken += (size_t)low_bits + 1;
    return ct_bit(low_bits) | ct_get_bits(stream, (unsigned)low_bits);
}
