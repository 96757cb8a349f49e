/* Times two branchless ways to find the man on a square, and prints nanoseconds as JSON. */
#include "chess/position.h"
#include "chess/random_position.h"

#include <stdio.h>
#include <time.h>

enum { POSITIONS = 64, ROUNDS = 10000 };

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static inline uint64_t rotate_left(uint64_t bits, int by) {
    return bits << (by & 63) | bits >> (-by & 63);
}

/* Calculon's: each board's bit is rotated by its kind, and the trailing zeros name the kind. */
static inline int kind_by_rotation(const ct_position *position, int square) {
    uint64_t bits = rotate_left(ct_bit(square), CT_NO_KIND);
#pragma GCC unroll 6
    for (int kind = CT_PAWN; kind <= CT_KING; kind++)
        bits |= rotate_left(position->kinds[kind] & ct_bit(square), kind);
    return ct_first_square(rotate_left(bits, -square));
}

static inline __attribute__((always_inline)) double
nanoseconds_for(int (*look_up)(const ct_position *, int), const ct_position *positions,
                uint64_t *checksum) {
    uint64_t sum = 0;
    const double started = cpu_seconds();
    /* Each look-up has another board than the last, as in a search, so nothing can be hoisted. */
    for (int round = 0; round < ROUNDS * 64; round++)
        for (int i = 0; i < POSITIONS; i++)
            sum += (uint64_t)look_up(&positions[i], (round + 11 * i) & 63);
    *checksum = sum;
    return (cpu_seconds() - started) * 1e9 / (ROUNDS * 64.0 * POSITIONS);
}

int main(void) {
    ct_position positions[POSITIONS];
    ct_random random = {1};
    for (int i = 0; i < POSITIONS; i++)
        ct_random_game_position(&random, &positions[i]);
    uint64_t by_planes, by_rotation;
    const double planes = nanoseconds_for(ct_kind_at, positions, &by_planes);
    const double rotation = nanoseconds_for(kind_by_rotation, positions, &by_rotation);
    printf("{\"planes\": %.3f, \"rotation\": %.3f}\n", planes, rotation);
    return by_planes != by_rotation;
}
