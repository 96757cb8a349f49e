#include "sources/epd/plain_fen.h"

#include "chess/position.h"

/* Each letter of a board marks its square in one plane, and moves on. Slashes are counted above the
 * squares. */
enum { BLACK_MEN = 6, EMPTY = 12, SLASHES, PLANES, ONE_SLASH = 1 << 24 };

// clang-format off
static const struct {
    uint32_t plane, step;
} letters[256] = {
    ['P'] = {0, 1}, ['N'] = {1, 1}, ['B'] = {2, 1}, ['R'] = {3, 1}, ['Q'] = {4, 1},  ['K'] = {5, 1},
    ['p'] = {6, 1}, ['n'] = {7, 1}, ['b'] = {8, 1}, ['r'] = {9, 1}, ['q'] = {10, 1}, ['k'] = {11, 1},
    ['/'] = {SLASHES, ONE_SLASH}, {0, 0},
    {EMPTY, 1}, {EMPTY, 2}, {EMPTY, 3}, {EMPTY, 4}, {EMPTY, 5}, {EMPTY, 6}, {EMPTY, 7}, {EMPTY, 8}};
// clang-format on

static const char *read_board(const char *text, ct_position *position) {
    uint64_t planes[PLANES] = {0}, at = 0;
    for (; letters[(uint8_t)*text].step; text++) {
        planes[letters[(uint8_t)*text].plane] |= UINT64_C(1) << at % 64;
        at += letters[(uint8_t)*text].step;
    }
    if (at != 64 + 7 * ONE_SLASH || planes[SLASHES] != CT_FILE_A << 8)
        return NULL;
    *position = (ct_position){.en_passant = CT_NO_SQUARE};
#pragma GCC unroll 6
    for (int kind = CT_PAWN; kind <= CT_KING; kind++) {
        /* A FEN begins with the eighth rank. */
        const uint64_t white = __builtin_bswap64(planes[kind]);
        const uint64_t black = __builtin_bswap64(planes[BLACK_MEN + kind]);
        position->kinds[kind] = white | black;
        position->colours[CT_WHITE] |= white;
        position->colours[CT_BLACK] |= black;
    }
    return text;
}

/* A rook in its corner is the outermost. ct_position_validate() sees that it is there. */
static const char *read_castling(const char *text, ct_position *position) {
    static const uint64_t corners[256] = {
        ['Q'] = 1, ['K'] = 1 << 7, ['q'] = UINT64_C(1) << 56, ['k'] = UINT64_C(1) << 63};
    if (*text == '-')
        return text + 1;
    for (int rights = 0; rights < 4 && corners[(uint8_t)*text]; rights++)
        position->castling |= corners[(uint8_t)*text++];
    return position->castling ? text : NULL;
}

const char *ct_read_plain_fen(const char *text, ct_position *position) {
    text = read_board(text, position);
    if (!text || text[0] != ' ' || (text[1] != 'w' && text[1] != 'b') || text[2] != ' ')
        return NULL;
    position->side = text[1] == 'w' ? CT_WHITE : CT_BLACK;
    text = read_castling(text + 3, position);
    if (!text || *text++ != ' ' || ct_position_validate(position, NULL) != CT_OK)
        return NULL;
    if (*text == '-')
        return text + 1;
    if (text[0] < 'a' || text[0] > 'h' || (text[1] != '3' && text[1] != '6'))
        return NULL;
    const int passed = 8 * (text[1] - '1') + text[0] - 'a';
    if (!ct_could_have_passed(position, passed))
        return NULL;
    if (ct_en_passant_capturers(position, passed))
        position->en_passant = (uint8_t)passed;
    return text + 2;
}
