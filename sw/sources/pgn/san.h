/* The PGN reader's short cut for moves in plain SAN. Whatever it declines, ct_move_read() judges.
 */
#ifndef CT_SOURCES_PGN_SAN_H
#define CT_SOURCES_PGN_SAN_H

#include "sources/pgn/scan.h"
#include "sources/replay.h"

/* How many of the first seven characters come before one that is below `limit`, or is not ASCII. */
static inline unsigned ct_letters_from(uint64_t letters, int limit) {
    const uint64_t stops = ((letters - CT_EACH_BYTE(limit)) | letters) & CT_EACH_BYTE(0x80);
    return (unsigned)__builtin_ctzll(stops | UINT64_C(1) << 63) / 8;
}

/* The pawns that a move to `target` can come from. */
static inline uint64_t ct_pawn_sources(const ct_position *position, int target, bool capture) {
    const int them = !position->side;
    const uint64_t to = ct_bit(target) & ~(CT_RANK_1 | CT_RANK_8), empty = ~ct_occupied(position);
    const uint64_t third_rank = them == CT_BLACK ? CT_RANK_1 << 16 : CT_RANK_1 << 40;
    const uint64_t behind = ct_forward(them, to & empty);
    const uint64_t pushers = behind | ct_forward(them, behind & empty & third_rank);
    const uint64_t takers = ct_pawn_attacks(them, to & position->colours[them]);
    return (takers & -(uint64_t)capture) | (pushers & ((uint64_t)capture - 1));
}

/* Reads and plays a move such as e4, exd5, Nf3+, Rae1 or R1xe4, if a blank follows it and only one
 * man can be meant. Returns the characters taken, with the blank, or 0. Eight must be readable. */
static inline unsigned ct_read_plain_san(const char *text, const ct_position *before, ct_move *move,
                                         ct_position *after) {
    static const uint8_t kinds[256] = {
        ['N'] = CT_KNIGHT, ['B'] = CT_BISHOP, ['R'] = CT_ROOK, ['Q'] = CT_QUEEN, ['K'] = CT_KING};
    // clang-format off
    static const uint64_t origins[256] = {
        [0] = ~UINT64_C(0),
        ['a'] = CT_FILE_A, CT_FILE_A << 1, CT_FILE_A << 2, CT_FILE_A << 3,
                CT_FILE_A << 4, CT_FILE_A << 5, CT_FILE_A << 6, CT_FILE_H,
        ['1'] = CT_RANK_1, CT_RANK_1 << 8, CT_RANK_1 << 16, CT_RANK_1 << 24,
                CT_RANK_1 << 32, CT_RANK_1 << 40, CT_RANK_1 << 48, CT_RANK_8};
    // clang-format on
    const uint64_t letters = ct_eight_letters(text);
    const unsigned length = ct_letters_from(letters, '1'), end = length + (text[length] == '+');
    if (length - 2 > 3 || (uint8_t)text[end] > ' ')
        return 0;
    const unsigned file = (uint8_t)text[length - 2] - 'a', rank = (uint8_t)text[length - 1] - '1';
    const int kind = kinds[letters & 0xff], target = (int)(8 * rank + file) & 63;
    const bool pawn = kind == CT_PAWN, capture = (letters << 8 >> 8 * (length - 2) & 0xff) == 'x';
    const unsigned hints = length - 2 - !pawn - capture;
    if ((file | rank) > 7 || hints > 1)
        return 0;
    const unsigned hint = (unsigned)(letters >> 8 * !pawn) & 0xff & -hints;

    const int us = before->side;
    const uint64_t men = ct_men(before, us, kind) & origins[hint] &
                         (ct_reach(kind, target, ct_occupied(before)) |
                          (ct_pawn_sources(before, target, capture) & -(uint64_t)pawn));
    if (!men | ((men & (men - 1)) != 0) | (before->colours[us] >> target & 1) |
        (pawn & (hints != capture)))
        return 0;
    *move = ct_move_of(ct_first_square(men), target, 0);
    ct_make_move(before, kind, *move, after);
    return ct_king_hangs(after) ? 0 : end + 1;
}

#endif
