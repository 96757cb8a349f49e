/* Steps and slides of whole sets of men, in every lane at once. */
#ifndef CT_COUNT_KERNEL_RAYS_H
#define CT_COUNT_KERNEL_RAYS_H

#include "count/kernel/lanes.h"

/* What a step adds to a square's number. */
typedef enum {
    NORTH = 8,
    SOUTH = -8,
    EAST = 1,
    WEST = -1,
    NORTH_EAST = 9,
    NORTH_WEST = 7,
    SOUTH_EAST = -7,
    SOUTH_WEST = -9
} direction;

CT_INLINE lanes shift(lanes squares, int by) {
    return by > 0 ? squares << by : squares >> -by;
}

/* The squares that a step can reach without crossing the board's edge. */
CT_INLINE uint64_t landings(direction way) {
    return (way & 7) == 1 ? ~CT_FILE_A : (way & 7) == 7 ? ~CT_FILE_H : ~UINT64_C(0);
}

/* A rank is a byte, so a step along it needs no mask where bytes can be added. */
CT_INLINE lanes step(lanes men, direction way) {
    if (way == EAST)
        return (lanes)((bytes)men + (bytes)men);
    return shift(men, way) & landings(way);
}

/* What the men attack in one direction, the first blocker included. Eastwards a subtraction
 * borrows up to the blocker. The other ways take a Kogge-Stone fill, in two mirrored forms, so
 * that opposite directions share their masks. */
CT_INLINE lanes slide(lanes men, lanes occupied, direction way) {
    if (way == EAST)
        return occupied ^ (lanes)((bytes)occupied - (bytes)step(men, EAST));
    const int down = way < 0 ? way : -way;
    const lanes one = ~occupied & landings(down);
    const lanes two = one & shift(one, down), four = two & shift(two, 2 * down);
    if (way > 0) {
        lanes attacks = shift(men & landings(down), way);
        attacks |= shift(attacks & one, way);
        attacks |= shift(attacks & two, 2 * way);
        return attacks | shift(attacks & four, 4 * way);
    }
    men |= one & shift(men, way);
    men |= two & shift(men, 2 * way);
    men |= four & shift(men, 4 * way);
    return step(men, way);
}

/* What one man sees along its `ray`, the first blocker included. */
CT_INLINE lanes sight(uint64_t ray, lanes occupied, direction way) {
    lanes blockers = occupied & ray;
    if (way > 0)
        return (blockers ^ (blockers - 1)) & ray;
    blockers |= shift(blockers, way);
    blockers |= shift(blockers, 2 * way);
    blockers |= shift(blockers, 4 * way);
    return ~shift(blockers, way) & ray;
}

/* A knight's jump is a step aside and two along, or two aside and one along. */
typedef struct {
    lanes east, west, far_east, far_west;
} side_steps;

CT_INLINE side_steps side_steps_of(lanes knights) {
    const lanes east = step(knights, EAST);
    return (side_steps){east, step(knights, WEST), step(east, EAST),
                        knights >> 2 & EVERY_BYTE(0x3f)};
}

CT_INLINE lanes knight_attacks(lanes knights) {
    const side_steps aside = side_steps_of(knights);
    const lanes near = aside.east | aside.west, far = aside.far_east | aside.far_west;
    return near << 16 | near >> 16 | far << 8 | far >> 8;
}

CT_INLINE lanes king_attacks(lanes king) {
    const lanes row = king | step(king, EAST) | step(king, WEST);
    return row | row << 8 | row >> 8;
}

#endif
