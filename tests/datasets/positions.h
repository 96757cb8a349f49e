/* What these tests share. Sets are named by files in the scratch folder. */
#ifndef CT_TESTS_DATASETS_POSITIONS_H
#define CT_TESTS_DATASETS_POSITIONS_H

#include "chiptest/datasets.h"
#include "sets/fixtures.h"

#define MATED "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq -"
#define STALEMATED "7k/5Q2/6K1/8/8/8/8/8 b - -"

/* Runs `chiptest set ARGUMENTS --json`, and gives its `positions`. */
#define SET(...)                                                                                   \
    integer_field(run_json("chiptest set %s --json", formatted(__VA_ARGS__)), "positions")

/* Standard output of a shell command that must succeed. */
#define OUTPUT(...) output_of(run_shell(__VA_ARGS__))

static inline const char *output_of(run_result result) {
    cr_assert_eq(result.status, 0, "%s", result.err);
    return result.out;
}

#endif
