#include "codes/list.h"

#include "base/error.h"

void ct_list_encode(const ct_position *position, ct_bit_writer *writer) {
    ct_put_bits(writer, position->side, 1);
    for (int colour = CT_WHITE; colour <= CT_BLACK; colour++)
        for (int kind = CT_PAWN; kind < CT_KING; kind++) {
            const int count = ct_count_squares(ct_men(position, colour, kind));
            ct_put_bits(writer, (UINT64_C(1) << count) - 1, (unsigned)count + 1);
        }
    for (int colour = CT_WHITE; colour <= CT_BLACK; colour++)
        for (int kind = CT_PAWN; kind <= CT_KING; kind++)
            for (uint64_t men = ct_men(position, colour, kind); men;)
                ct_put_bits(writer, (uint64_t)ct_pop_square(&men), 6);
    for (uint64_t rooks = position->castling; rooks;)
        ct_put_bits(writer, 1 | (uint64_t)ct_pop_square(&rooks) % 16 << 1, 5);
    ct_put_bits(writer, 0, 1);
    if (position->en_passant == CT_NO_SQUARE)
        ct_put_bits(writer, 0, 1);
    else
        ct_put_bits(writer, 1 | (uint64_t)position->en_passant % 8 << 1, 4);
}

static bool read_men(ct_bit_reader *reader, ct_position *position) {
    size_t counts[2][CT_KING + 1] = {{[CT_KING] = 1}, {[CT_KING] = 1}};
    for (int colour = CT_WHITE; colour <= CT_BLACK; colour++)
        for (int kind = CT_PAWN; kind < CT_KING; kind++)
            while (ct_get_bits(reader, 1))
                counts[colour][kind]++;
    for (int colour = CT_WHITE; colour <= CT_BLACK; colour++)
        for (int kind = CT_PAWN; kind <= CT_KING; kind++)
            for (size_t left = counts[colour][kind]; left; left--) {
                const int square = (int)ct_get_bits(reader, 6);
                if (ct_men(position, colour, kind) >> square ||
                    (ct_occupied(position) >> square & 1))
                    return false;
                ct_toggle_man(position, colour, kind, square);
            }
    return true;
}

static bool read_rights(ct_bit_reader *reader, ct_position *position) {
    while (ct_get_bits(reader, 1)) {
        const int field = (int)ct_get_bits(reader, 4), rook = field < 8 ? field : field + 48;
        if (position->castling >> rook)
            return false;
        position->castling |= ct_bit(rook);
    }
    if (ct_get_bits(reader, 1))
        position->en_passant =
            (uint8_t)((position->side == CT_WHITE ? 40 : 16) + ct_get_bits(reader, 3));
    return true;
}

ct_status ct_list_decode(ct_bit_reader *reader, ct_position *position, ct_error *error) {
    *position = (ct_position){.side = (uint8_t)ct_get_bits(reader, 1), .en_passant = CT_NO_SQUARE};
    const bool orderly = read_men(reader, position) && read_rights(reader, position);
    if (ct_bits_overrun(reader))
        return CT_FAIL(error, CT_BAD_INPUT, "the code ends early");
    if (!orderly)
        return CT_FAIL(error, CT_BAD_INPUT, "the code lists a square twice, or out of order");
    return ct_position_validate(position, error);
}
