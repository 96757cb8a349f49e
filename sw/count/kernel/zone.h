/* The squares on which an attack forbids a move of white's king. */
#ifndef CT_COUNT_KERNEL_ZONE_H
#define CT_COUNT_KERNEL_ZONE_H

#include "base/inline.h"
#include "chess/legality.h"

/* Each move of the king has a bit, its mark. A king that may castle has only five steps, so a byte
 * holds them all. A square carries the marks of the moves that an attack on it forbids. */
typedef struct {
    int king;
    uint64_t rooks, marked;
    uint8_t steps[64], marks[64];
    uint8_t from_pawn[64], from_knight[64], from_king[64]; /* the marks that such a man attacks */
    ct_castling_path paths[2];
} king_zone;

CT_INLINE int castling_mark(int side) {
    return 128 >> side;
}

CT_INLINE void add_marks(uint8_t *table, uint64_t squares, int marks) {
    while (squares)
        table[ct_pop_square(&squares)] |= (uint8_t)marks;
}

static __attribute__((noinline)) void map_zone(king_zone *zone, int king, uint64_t rooks) {
    *zone = (king_zone){.king = king, .rooks = rooks, .marked = ct_lines_of[king].king};
    int mark = 1;
    for (uint64_t steps = zone->marked; steps; mark *= 2) {
        const int square = ct_pop_square(&steps);
        zone->steps[square] = zone->marks[square] = (uint8_t)mark;
    }
    for (int side = 0; side < 2 && rooks; side++) {
        zone->paths[side] = ct_castling_path_of(king, ct_pop_square(&rooks));
        const uint64_t walk = zone->paths[side].must_be_safe & ~ct_bit(king);
        add_marks(zone->marks, walk, castling_mark(side));
        zone->marked |= walk;
    }
    for (uint64_t squares = zone->marked; squares;) {
        const int square = ct_pop_square(&squares), marks = zone->marks[square];
        add_marks(zone->from_pawn, ct_pawn_attacks(CT_WHITE, ct_bit(square)), marks);
        add_marks(zone->from_knight, ct_lines_of[square].knight, marks);
        add_marks(zone->from_king, ct_lines_of[square].king, marks);
    }
}

#endif
