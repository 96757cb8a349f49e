/* The eight ways that a slider can go, numbered so that `way ^ 1` is the opposite one and
 * `way / 2` their axis. */
#ifndef CT_COUNT_KERNEL_LINES_H
#define CT_COUNT_KERNEL_LINES_H

#include "count/kernel/board.h"
#include "count/kernel/rays.h"

enum { RISING, FALLING, FILES, RANKS, AXES, WAYS = 2 * AXES, EVERY_AXIS = (1 << AXES) - 1 };

CT_INLINE direction step_of(int way) {
    static const direction steps[WAYS] = {NORTH_EAST, SOUTH_WEST, NORTH_WEST, SOUTH_EAST,
                                          NORTH,      SOUTH,      EAST,       WEST};
    return steps[way];
}

/* DIAGONAL or STRAIGHT. */
CT_INLINE int family_of(int way) {
    return way / 4;
}

CT_INLINE uint64_t line_of(int square, int axis) {
    const ct_square_lines *lines = &ct_lines_of[square];
    return axis == RISING    ? lines->diagonal
           : axis == FALLING ? lines->antidiagonal
           : axis == FILES   ? lines->file
                             : lines->rank;
}

CT_INLINE uint64_t ray_of(int square, int way) {
    return line_of(square, way / 2) & (way & 1 ? ct_bit(square) - 1 : -ct_bit(square));
}

/* Of two squares on one line. */
CT_INLINE int way_between(int from, int to) {
    const ct_square_lines *lines = &ct_lines_of[from];
    const uint64_t axis = (lines->antidiagonal >> to & 1) * FALLING +
                          (lines->file >> to & 1) * FILES + (lines->rank >> to & 1) * RANKS;
    return 2 * (int)axis + (to < from);
}

/* Of some squares on one ray. */
CT_INLINE int farthest(uint64_t squares, int way) {
    return way & 1 ? ct_first_square(squares) : ct_last_square(squares);
}

CT_INLINE uint64_t stepped_once(uint64_t squares, int way) {
    const direction by = step_of(way);
    return (by > 0 ? squares << by : squares >> -by) & landings(by);
}

#endif
