#include "sets/delta.h"

enum { SQUARE_BITS = 6, NEW_MAN_BITS = 1 + SQUARE_BITS + CT_PLANES };

/* In the long form a pawn keeps its file, so these bits of its target are left out. */
CT_INLINE unsigned known_file_bits(const ct_half *half, int source) {
    return 3 * (unsigned)((half->planes[0] & ~half->planes[1] & ~half->planes[2]) >> source & 1);
}

/* Gathers small fields, so that the stream is written seldom. */
CT_INLINE void append(ct_bit_writer *stream, ct_field *held, uint64_t bits, unsigned length) {
    if (held->length + length > CT_SHORT_FIELD) {
        ct_put_short_field(stream, held->bits, held->length);
        *held = (ct_field){0};
    }
    held->bits |= bits << held->length;
    held->length += length;
}

void ct_put_long_change(ct_bit_writer *stream, const ct_half *old, const ct_half *new) {
    const ct_half from = *old, to = *new;
    const uint64_t changes = ct_half_changes(&from, &to);
    uint64_t arrivals = changes & ct_half_men(&to);
    ct_field held = {CT_LONG_FORM, CT_COUNT_BITS + 1};
    for (uint64_t men = ct_half_men(&from); men;) {
        ct_field leaving = {0};
#pragma GCC unroll 8
        for (int bit = 0; bit < 8; bit++, men &= men - 1) {
            leaving.bits |= (uint64_t)((changes & men & -men) != 0) << bit;
            leaving.length += men != 0;
        }
        append(stream, &held, leaving.bits, leaving.length);
    }

    for (uint64_t leavers = changes & ct_half_men(&from); leavers;) {
        const int source = ct_pop_square(&leavers);
        const unsigned file_bits = known_file_bits(&from, source);
        const uint64_t reach = CT_FILE_A << source % 8 | -(uint64_t)!file_bits;
        const int target = ct_target_of(&from, &to, source, reach, &arrivals);
        append(stream, &held, (uint64_t)target >> file_bits, SQUARE_BITS - file_bits);
    }
    while (arrivals) {
        const int square = ct_pop_square(&arrivals);
        uint64_t man = 1 | (uint64_t)square << 1;
#pragma GCC unroll 3
        for (int plane = 0; plane < CT_PLANES; plane++)
            man |= (to.planes[plane] >> square & 1) << (1 + SQUARE_BITS + plane);
        append(stream, &held, man, NEW_MAN_BITS);
    }
    append(stream, &held, 0, 1);
    ct_put_short_field(stream, held.bits, held.length);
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

/* Those of `squares` whose bits are set in `picks`, in which they count from the lowest. PDEP would
 * do it, but is slower than this on many of AMD's processors. */
CT_INLINE uint64_t squares_picked(uint64_t squares, uint64_t picks) {
    uint64_t picked = 0;
    for (; picks; picks >>= 8)
#pragma GCC unroll 8
        for (int bit = 0; bit < 8; bit++) {
            const uint64_t later = squares & (squares - 1);
            picked |= (squares ^ later) & -(picks >> bit & 1);
            squares = later;
        }
    return picked;
}

size_t ct_get_long_change(ct_bit_reader stream, ct_half *half) {
    const ct_half from = *half;
    ct_half to = from;
    const uint64_t men = ct_half_men(&from);
    uint64_t leavers = squares_picked(men, ct_get_bits(&stream, (unsigned)ct_count_squares(men)));
    while (leavers) {
        const int source = ct_pop_square(&leavers);
        const unsigned file_bits = known_file_bits(&from, source);
        const uint64_t target =
            ct_peek_bits(&stream) << file_bits | (source & ((1U << file_bits) - 1));
        ct_move_man(&from, ct_bit(source), ct_bit(target & 63), &to);
        stream.taken += SQUARE_BITS - file_bits;
    }
    for (uint64_t man; (man = ct_peek_bits(&stream)) & 1; stream.taken += NEW_MAN_BITS)
#pragma GCC unroll 3
        for (int plane = 0; plane < CT_PLANES; plane++)
            to.planes[plane] ^= (man >> (1 + SQUARE_BITS + plane) & 1) << (man >> 1 & 63);
    *half = to;
    return stream.taken + 1;
}

uint64_t ct_peek_last_bits(ct_bit_reader stream) {
    return ct_get_bits(&stream, 64);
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
