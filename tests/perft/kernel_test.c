/* Each vector path against the scalar generator, which plays every move. */
#include "perft/kernel_check.h"
#include "perft/suite/read.h"
#include "support/support.h"

#include <stdlib.h>

ct_count_kernel ct_count_emulated;

/* What random positions seldom hold. */
static void check_corners(ct_count_kernel *kernel) {
    static const char *const fens[] = {
        "QQQQQQbk/Q4Qpp/Q5QQ/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -", /* more than 255 moves, */
        "QQQQQQbk/Q4Qpp/Q5QQ/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ b - -", /* on each ply */
        "r2k4/8/8/8/3p4/2R5/3BK3/8 b q -",        /* castling pins from the king's square */
        "r3k2r/8/8/8/8/8/3N1B2/3K4 b kq -",       /* and in the usual game */
        "1r2k1r1/8/8/8/8/8/8/qR2K1Rq w GBgb -",   /* a rook shields its king's goal */
        "4k3/2p1p3/8/KP1P3r/8/8/8/8 b - -",       /* en passant uncovers the king */
        "k3r3/4q3/1b6/8/3Q4/4N3/4KP2/r1B5 b - -", /* pins, one with a second pinner */
    };
    for (size_t i = 0; i < COUNT_OF(fens); i++) {
        const ct_position position = position_of(fens[i]);
        for (unsigned depth = 2; depth <= 4; depth++)
            cr_assert_eq(kernel(&position, depth), scalar_perft(&position, depth), "depth %u of %s",
                         depth, fens[i]);
    }
}

static void check_kernel(ct_count_kernel *kernel) {
    ct_suite_cases list;
    ASSERT_OK(ct_suite_read(&(ct_suite){0}, &list, &error));
    for (size_t i = 0; i < list.count; i++) {
        const ct_suite_failure *each = &list.cases[i];
        cr_assert_eq(kernel(&each->position, each->depth), each->expected, "line %lu, depth %u",
                     each->line, each->depth);
    }
    cr_assert_eq(kernel(&list.cases[0].position, 0), 1);
    free(list.cases);
    check_corners(kernel);
    ct_position position;
    const unsigned depth = first_random_error(kernel, 2000, &position);
    cr_assert_eq(depth, 0, "depth %u of %s", depth,
                 ct_fen_write(&position, (char[CT_FEN_SIZE]){0}));
}

static void check_path(const char *name) {
    ct_simd_path path;
    if (ct_simd_path_find(name, &path, NULL) != CT_OK)
        cr_skip_test("this processor cannot run the %s path", name);
    check_kernel(path.count);
    json_t *result = run_json("CHIPTEST_SIMD=%s chiptest perft --depth 5 --json", name);
    cr_assert_eq(integer_field(result, "nodes"), 4865609);
    cr_assert_str_eq(string_field(result, "simd"), name);
}

Test(kernel, the_portable_path_counts_right) {
    check_path("portable");
}

Test(kernel, the_neon_path_counts_right) {
    check_path("neon");
}

Test(kernel, the_avx2_path_counts_right) {
    check_path("avx2");
}

Test(kernel, the_avx512_path_counts_right) {
    check_path("avx512");
}

Test(kernel, the_avx512_path_counts_right_on_emulated_lanes) {
    check_kernel(ct_count_emulated);
}

Test(kernel, an_unknown_path_is_refused) {
    assert_refused(run_shell("CHIPTEST_SIMD=mmx chiptest perft --depth 1"), 2, "'mmx'");
}
