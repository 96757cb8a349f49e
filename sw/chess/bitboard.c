/* The compiler works the table out, so that nothing needs initialising. */
#include "chess/bitboard.h"

#define BIT(s) (UINT64_C(1) << (s))
#define FILE_OF(s) ((s) % 8)
#define RANK_OF(s) ((s) / 8)
#define ABOVE_ZERO(n) ((n) * ((n) > 0))
#define RAISE(squares, ranks) ((squares) << 8 * ABOVE_ZERO(ranks) >> 8 * ABOVE_ZERO(-(ranks)))
#define WEST(squares) (((squares) & ~CT_FILE_A) >> 1)
#define EAST(squares) (((squares) & ~CT_FILE_H) << 1)
#define BESIDE(s) (WEST(BIT(s)) | EAST(BIT(s)))
#define TWO_ASIDE(s) (WEST(WEST(BIT(s))) | EAST(EAST(BIT(s))))
#define UP_AND_DOWN(squares, ranks) ((squares) << 8 * (ranks) | (squares) >> 8 * (ranks))

#define LINES(s)                                                                                   \
    {                                                                                              \
        .file = CT_FILE_A << FILE_OF(s) ^ BIT(s), .rank = CT_RANK_1 << 8 * RANK_OF(s) ^ BIT(s),    \
        .diagonal = RAISE(UINT64_C(0x8040201008040201), RANK_OF(s) - FILE_OF(s)) ^ BIT(s),         \
        .antidiagonal = RAISE(UINT64_C(0x0102040810204080), RANK_OF(s) + FILE_OF(s) - 7) ^ BIT(s), \
        .knight = UP_AND_DOWN(BESIDE(s), 2) | UP_AND_DOWN(TWO_ASIDE(s), 1),                        \
        .king = BESIDE(s) | UP_AND_DOWN(BESIDE(s) | BIT(s), 1),                                    \
    }
#define FOUR(s) LINES(s), LINES((s) + 1), LINES((s) + 2), LINES((s) + 3)
#define SIXTEEN(s) FOUR(s), FOUR((s) + 4), FOUR((s) + 8), FOUR((s) + 12)

const ct_square_lines ct_lines_of[64] = {SIXTEEN(0), SIXTEEN(16), SIXTEEN(32), SIXTEEN(48)};
