/* An entry's record: how it differs from another entry. See docs/reference/sets.md. */
#ifndef CT_SETS_DELTA_H
#define CT_SETS_DELTA_H

#include "codes/bits.h"
#include "sets/entry.h"

/* A board of men leaves, another arrives, and the paths are the most. */
enum { CT_MAX_RECORD_SIZE = (64 * 7 + 64 * 10 + 10 + 126) / 8 + 1 };

/* A half's change starts with its number of moves. After 0, a bit tells "none" from the long form.
 */
enum {
    CT_COUNT_BITS = 2,
    CT_MOST_MOVES = 3,
    CT_MOVE_BITS = 12,
    CT_LONG_FORM = 1 << CT_COUNT_BITS,
};

typedef struct {
    uint64_t bits;
    unsigned length;
} ct_field;

/* The forms for sparse sets and large counts, which stay out of the hot loops. */
void ct_put_long_change(ct_bit_writer *stream, const ct_half *from, const ct_half *to);
size_t ct_get_long_change(ct_bit_reader stream, ct_half *half); /* returns the new `taken` */
uint64_t ct_peek_last_bits(ct_bit_reader stream);
uint64_t ct_get_gamma(ct_bit_reader *stream); /* 0 for bits that are no count */

/* The change in any form, with a length of 0 if it is longer than CT_SHORT_FIELD - 1. */
ct_field ct_change_field(const ct_half *from, const ct_half *to);

/* Where the man that leaves `source` goes: to the first like him among the `arrivals` in `reach`,
 * which lose that square. With none he leaves the board, which is written as his own square. */
CT_INLINE int ct_target_of(const ct_half *from, const ct_half *to, int source, uint64_t reach,
                           uint64_t *arrivals) {
    uint64_t alike = *arrivals & reach;
#pragma GCC unroll 3
    for (int plane = 0; plane < CT_PLANES; plane++)
        alike &= to->planes[plane] ^ ((from->planes[plane] >> source & 1) - 1);
    *arrivals ^= alike & -alike;
    return ct_first_square(alike ? alike : ct_bit(source));
}

/* Makes in `to` the move of a man of `from`. The squares are sets of one, or the source is empty.
 */
CT_INLINE void ct_move_man(const ct_half *from, uint64_t source, uint64_t target, ct_half *to) {
#pragma GCC unroll 3
    for (int plane = 0; plane < CT_PLANES; plane++)
        to->planes[plane] ^= (source | target) & -(uint64_t)((from->planes[plane] & source) != 0);
}

/* The length is 0 if the change needs the long form. */
CT_INLINE ct_field ct_short_change(const ct_half *from, const ct_half *to) {
    const uint64_t changes = ct_half_changes(from, to);
    uint64_t leavers = changes & ct_half_men(from), arrivals = changes & ct_half_men(to);
    ct_field field = {0, CT_COUNT_BITS};
    while (leavers && field.length < CT_COUNT_BITS + CT_MOST_MOVES * CT_MOVE_BITS) {
        const int source = ct_pop_square(&leavers);
        const uint64_t move =
            ct_move_of(source, ct_target_of(from, to, source, UINT64_MAX, &arrivals), 0);
        field.bits += 1 + (move << field.length);
        field.length += CT_MOVE_BITS;
    }
    field.length = leavers | arrivals ? 0 : field.length + !changes;
    return field;
}

CT_INLINE void ct_put_change(ct_bit_writer *stream, const ct_half *from, const ct_half *to) {
    const ct_field field = ct_short_change(from, to);
    if (field.length)
        ct_put_short_field(stream, field.bits, field.length);
    else
        ct_put_long_change(stream, from, to);
}

/* At least the next 57 bits. */
CT_INLINE uint64_t ct_peek_bits(const ct_bit_reader *stream) {
    const size_t at = stream->taken / 8;
    uint64_t word;
    if (__builtin_expect(at + sizeof word > stream->size, 0))
        return ct_peek_last_bits(*stream);
    memcpy(&word, stream->bytes + at, sizeof word);
    return le64toh(word) >> stream->taken % 8;
}

CT_INLINE void ct_get_change(ct_bit_reader *stream, ct_half *half) {
    const uint64_t bits = ct_peek_bits(stream);
    const unsigned moves = bits & CT_MOST_MOVES;
    const ct_half from = *half;
    stream->taken += CT_COUNT_BITS + moves * CT_MOVE_BITS + !moves;
    if ((bits & (CT_LONG_FORM | CT_MOST_MOVES)) == CT_LONG_FORM) {
        /* Copies, so that the caller's own can stay in registers. */
        ct_half changed = from;
        stream->taken = ct_get_long_change(*stream, &changed);
        *half = changed;
        return;
    }
    /* A branch on the number of moves would cost more than the moves that it saves. */
#pragma GCC unroll 3
    for (unsigned i = 0; i < CT_MOST_MOVES; i++) {
        const uint64_t move = bits >> (CT_COUNT_BITS + i * CT_MOVE_BITS);
        ct_move_man(&from, (uint64_t)(i < moves) << (move & 63), ct_bit(move >> 6 & 63), half);
    }
}

/* A 0 if they are as before. Else a 1, and Elias' gamma code: a 0 for each bit below the highest
 * one, a 1, then those bits. Only the bits within the length count, and only if that is short. */
CT_INLINE ct_field ct_paths_field(uint64_t before, uint64_t paths) {
    const unsigned low_bits = (unsigned)ct_last_square(paths);
    const uint64_t differs = -(uint64_t)(paths != before);
    return (ct_field){(((paths << 1 | 1) << low_bits << 1) | 1) & differs,
                      1 + ((2 * low_bits + 1) & (unsigned)differs)};
}

CT_INLINE void ct_put_paths(ct_bit_writer *stream, uint64_t before, uint64_t paths) {
    const ct_field field = ct_paths_field(before, paths);
    if (field.length <= CT_SHORT_FIELD) {
        ct_put_short_field(stream, field.bits, field.length);
        return;
    }
    const unsigned low_bits = field.length / 2 - 1;
    ct_put_bits(stream, ct_bit((int)low_bits) << 1 | 1, low_bits + 2);
    ct_put_bits(stream, paths, low_bits);
}

/* Gives 0 for bits that are no count. */
CT_INLINE uint64_t ct_get_paths(ct_bit_reader *stream, uint64_t before) {
    const uint64_t bits = ct_peek_bits(stream), differs = -(bits & 1);
    const unsigned low_bits = (unsigned)ct_first_square(bits >> 1 | ct_bit(CT_SHORT_FIELD / 2));
    if ((low_bits & differs) == CT_SHORT_FIELD / 2) {
        ct_bit_reader rest = {stream->bytes, stream->size, stream->taken + 1};
        const uint64_t paths = ct_get_gamma(&rest);
        stream->taken = rest.taken;
        return paths;
    }
    stream->taken += 1 + ((2 * low_bits + 1) & differs);
    const uint64_t top = ct_bit((int)low_bits), paths = top | (bits >> (low_bits + 2) & (top - 1));
    return (paths & differs) | (before & ~differs);
}

/* A record is this, then the paths. */
CT_INLINE void ct_put_position(ct_bit_writer *stream, const ct_entry *from, const ct_entry *to) {
    if (ct_same_front(from, to)) {
        ct_put_short_field(stream, 0, 1);
    } else {
        ct_put_short_field(stream, 1 | to->side << 1, 2);
        ct_put_change(stream, &from->front, &to->front);
    }
    ct_put_change(stream, &from->back, &to->back);
}

CT_INLINE void ct_get_front(ct_bit_reader *stream, ct_entry *entry) {
    const uint64_t bits = ct_peek_bits(stream);
    stream->taken += 1 + (bits & 1);
    if (bits & 1) {
        entry->side = bits >> 1 & 1;
        ct_get_change(stream, &entry->front);
    }
}

/* Turns `entry` into the next. It takes any bits, but then the entry need not be a position's. */
CT_INLINE void ct_get_record(ct_bit_reader *stream, ct_entry *entry) {
    ct_get_front(stream, entry);
    ct_get_change(stream, &entry->back);
    entry->paths = ct_get_paths(stream, entry->paths);
}

#endif
