#include "sources/files/pack_moves.h"

#include "chess/movegen.h"
#include "sources/replay.h"

#include <endian.h>

enum { PROMOTIONS = 4 };

static inline unsigned kinds_present(const ct_position *position) {
    unsigned kinds = 1U << CT_KING;
#pragma GCC unroll 6
    for (int kind = CT_PAWN; kind < CT_KING; kind++)
        kinds |= (unsigned)(ct_men(position, position->side, kind) != 0) << kind;
    return kinds;
}

static inline uint64_t targets_of(const ct_position *position, int kind, int source) {
    const int us = position->side;
    const uint64_t ours = position->colours[us], empty = ~ct_occupied(position);
    const uint64_t pawn = ct_bit(source) & position->kinds[CT_PAWN];
    const uint64_t passed = (uint64_t)(position->en_passant < 64) << (position->en_passant & 63);
    const uint64_t third_rank = us == CT_WHITE ? CT_RANK_1 << 16 : CT_RANK_1 << 40;
    const uint64_t step = ct_forward(us, pawn) & empty;
    return (ct_reach(kind, source, ~empty) & ~ours) |
           (position->castling & ours & -(uint64_t)(kind == CT_KING)) | step |
           (ct_forward(us, step & third_rank) & empty) |
           (ct_pawn_attacks(us, pawn) & (position->colours[!us] | passed));
}

void ct_digits_flush(ct_digit_writer *writer) {
    const uint64_t word = htole64(writer->value);
    if (writer->scale)
        ct_buffer_add(&writer->words, &word, sizeof word);
    writer->value = writer->scale = 0;
}

static inline void put_digit(ct_digit_writer *writer, uint64_t digit, uint64_t radix) {
    uint64_t scale;
    if (__builtin_mul_overflow(writer->scale, radix, &scale) || !scale) {
        ct_digits_flush(writer);
        writer->scale = 1;
        scale = radix;
    }
    writer->value += digit * writer->scale;
    writer->scale = scale;
}

static inline void put_member(ct_digit_writer *writer, uint64_t set, int member) {
    put_digit(writer, (uint64_t)ct_count_squares(set & (ct_bit(member) - 1)),
              (uint64_t)ct_count_squares(set));
}

CT_HOT_LOOP void ct_pack_moves(const ct_game *game, ct_digit_writer *writer) {
    for (unsigned ply = 0; ply < game->plies; ply++) {
        const ct_position *position = &game->positions[ply];
        const ct_move move = game->moves[ply];
        const int source = ct_move_source(move), kind = ct_kind_at(position, source);
        put_member(writer, kinds_present(position), kind);
        put_member(writer, ct_men(position, position->side, kind), source);
        put_member(writer, targets_of(position, kind, source), ct_move_target(move));
        if (ct_move_promotion(move))
            put_digit(writer, (uint64_t)(ct_move_promotion(move) - CT_KNIGHT), PROMOTIONS);
    }
}

static inline unsigned get_digit(ct_digit_reader *reader, uint64_t radix) {
    if (__builtin_mul_overflow(reader->scale, radix, &reader->scale) || !reader->scale) {
        if (!radix || reader->end - reader->next < (ptrdiff_t)sizeof reader->value) {
            reader->failed = true;
            return 0;
        }
        memcpy(&reader->value, reader->next, sizeof reader->value);
        reader->value = le64toh(reader->value);
        reader->next += sizeof reader->value;
        reader->scale = radix;
    }
    const unsigned digit = (unsigned)(reader->value % radix);
    reader->value /= radix;
    return digit;
}

static inline int get_member(ct_digit_reader *reader, uint64_t set) {
    for (unsigned digit = get_digit(reader, (uint64_t)ct_count_squares(set)); digit; digit--)
        set &= set - 1;
    return set ? ct_first_square(set) : 0;
}

CT_HOT_LOOP bool ct_unpack_moves(ct_digit_reader *reader, ct_game_space *space) {
    for (unsigned ply = 0; ply < space->game.plies; ply++) {
        ct_position *position = &space->positions[ply];
        const int us = position->side, kind = get_member(reader, kinds_present(position));
        const int source = get_member(reader, ct_men(position, us, kind));
        const int target = get_member(reader, targets_of(position, kind, source));
        const bool promotes = kind == CT_PAWN && (ct_home_rank(!us) >> target & 1);
        const ct_move move = ct_move_of(
            source, target, promotes ? CT_KNIGHT + (int)get_digit(reader, PROMOTIONS) : 0);
        if (reader->failed || (ct_is_castling(position, move) && !ct_is_legal(position, move)))
            return false;
        space->moves[ply] = move;
        ct_make_move(position, kind, move, position + 1);
        if (ct_king_hangs(position + 1))
            return false;
    }
    return true;
}
