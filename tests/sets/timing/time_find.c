/* Times look-ups of random lines from the start position, and prints nanoseconds as JSON.
 * Usage: time-find SET PLIES */
#include "base/error.h"
#include "base/random.h"
#include "chess/position.h"
#include "chiptest/sets.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { POSITIONS = 200000, ROUNDS = 3 };

static ct_position positions[POSITIONS];
static uint64_t paths[POSITIONS];

static void play_random_line(ct_random *random, unsigned plies, ct_position *position) {
    ct_start_position(position);
    while (plies--) {
        ct_move_list list;
        ct_legal_moves(position, &list);
        if (list.count)
            ct_play(position, list.moves[ct_random_below(random, list.count)]);
    }
}

/* The best of a few rounds, with so many positions in each call. */
static ct_status print_time(const ct_set *set, const char *name, size_t at_once, ct_error *error) {
    clock_t best = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const clock_t started = clock();
        for (size_t i = 0; i < POSITIONS; i += at_once)
            CT_TRY(ct_set_find_many(set, &positions[i], at_once, &paths[i], error));
        const clock_t taken = clock() - started;
        best = round && best < taken ? best : taken;
    }
    printf("\"%s\": %.1f, ", name, (double)best * 1e9 / CLOCKS_PER_SEC / POSITIONS);
    return CT_OK;
}

static ct_status print_times(const ct_set *set, ct_error *error) {
    printf("{");
    CT_TRY(print_time(set, "one", 1, error));
    CT_TRY(print_time(set, "many", POSITIONS, error));
    unsigned found = 0;
    for (size_t i = 0; i < POSITIONS; i++)
        found += paths[i] > 0;
    printf("\"found\": %.4f}\n", (double)found / POSITIONS);
    return CT_OK;
}

int main(int argc, char **argv) {
    ct_error error = {"usage: time-find SET PLIES"};
    ct_set *set = NULL;
    ct_status status = argc == 3 ? ct_set_open(argv[1], &set, &error) : CT_BAD_INPUT;
    if (status == CT_OK) {
        ct_random random = {1};
        for (size_t i = 0; i < POSITIONS; i++)
            play_random_line(&random, (unsigned)strtoul(argv[2], NULL, 10), &positions[i]);
        status = print_times(set, &error);
    }
    ct_set_close(set);
    if (status != CT_OK)
        fprintf(stderr, "%s\n", error.message);
    return (int)status;
}
