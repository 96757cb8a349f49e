#include "chip/commands.h"
#include "csim/pins.h"
#include "regress/run.h"
#include "serial/rig.h"

#include <signal.h>

static void assert_regression_passes(const ct_rtl_build *rtl, ct_backend_spec backend) {
    const ct_regress_options options = {16, 300000, .backend = backend, .no_shrink = true};
    ct_regress_result result;
    ASSERT_OK(ct_regress_build(rtl, &options, &result, &error));
    cr_assert_not(result.failed, "%s", result.report);
}

Test(compact, passes_a_regression_in_lockstep) {
    assert_regression_passes(NULL, (ct_backend_spec){.compact = true});
}

static ct_status open_least_model(uint32_t seed, ct_chip **chip, ct_error *error) {
    (void)seed;
    return ct_chip_open_model(&(ct_chip_config){true, true, true, .compact = true}, chip, error);
}

/* Unlike the software generator, the fast core has an answer for every board and every undo word.
 */
Test(compact, answers_as_the_fast_core_even_to_nonsense) {
    const ct_rtl_build builds[] = {
        {{.no_eval = true, .no_search = true}, .open = ct_chip_open_compact_rtl},
        {{true, true, true, true, .no_search = true}, .open = open_least_model}};
    for (size_t i = 0; i < COUNT_OF(builds); i++)
        assert_regression_passes(&builds[i], (ct_backend_spec){.name = "rtl"});
}

Test(compact, lists_in_the_documented_cycles) {
    static const struct {
        const char *fen;
        size_t moves;
        uint64_t cycles;
    } lists[] = {{CT_START_FEN, 20, 99}, {KIWIPETE, 48, 161}, {"7k/8/8/8/8/8/8/K7 w - -", 3, 80}};
    commanded_chip chip;
    ct_chip *pins;
    ASSERT_OK(ct_chip_open_compact_rtl(1, &pins, &error));
    ASSERT_OK(ct_pins_link_open(pins, &chip.link, &error));
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const ct_position position = position_of(lists[i].fen);
        load_position(&chip, &position);
        const uint64_t before = chip.link->cycles(chip.link);
        command(&chip, CHIP_OP_LIST, 0);
        cr_assert_eq(chip.count, lists[i].moves);
        cr_assert_eq(chip.link->cycles(chip.link) - before, lists[i].cycles, "%s: %lu",
                     lists[i].fen, chip.link->cycles(chip.link) - before);
    }
    chip.link->close(chip.link);
}

Test(compact, lockstep_names_its_own_probes) {
    ct_chip *model, *rtl, *pair;
    ct_chip_outputs outputs;
    ASSERT_OK(
        ct_chip_open_model(&(ct_chip_config){.no_perft = true, .compact = true}, &model, &error));
    ASSERT_OK(ct_chip_open_compact_rtl(1, &rtl, &error));
    ASSERT_OK(ct_chip_open_lockstep(model, rtl, &pair, &error));
    const ct_chip_inputs perft = {.cmd_valid = true, .cmd_op = CHIP_OP_PERFT, .cmd_data = 1};
    ASSERT_OK(ct_chip_clock(pair, &(ct_chip_inputs){.rst = true}, &outputs, &error));
    ASSERT_OK(ct_chip_clock(pair, &perft, &outputs, &error));
    ASSERT_FAILS(ct_chip_clock(pair, &perft, &outputs, &error), CT_DIFFERENCE, "\n  plies_left ");
    ct_chip_close(pair);
}

Test(compact, every_simulation_counts_in_the_same_cycles) {
    const test_board board = start_board("--core compact");
    const char *const backends[] = {"model --core compact", "rtl --core compact",
                                    "lockstep --core compact", board.backend};
    const char *const perft = "chiptest perft --depth 2 --json --fen '" KIWIPETE "' --backend";
    const json_int_t of_fast = integer_field(run_json("%s model", perft), "cycles");
    json_int_t of_model = 0;
    for (size_t i = 0; i < COUNT_OF(backends); i++) {
        const json_t *result = run_json("%s %s", perft, backends[i]);
        const json_int_t cycles = integer_field(result, "cycles");
        of_model = i ? of_model : cycles;
        cr_assert_eq(integer_field(result, "nodes"), 2039);
        cr_assert(cycles > 10 * of_fast && llabs(cycles - of_model) < 32, "%s: %lld", backends[i],
                  cycles);
    }
    cr_assert_eq(end_board(board, SIGTERM), 0);
}

Test(compact, can_be_compared_with_the_fast_core) {
    const json_t *result =
        run_json("chiptest compare --depth 2 --backend rtl --core compact --against rtl --json");
    cr_assert(json_is_true(json_object_get(result, "equal")));
}

Test(compact, is_refused_where_it_cannot_be_chosen) {
    assert_refused(run_shell("chiptest moves --core compact"), 2, "choice of core");
    assert_refused(run_shell("chiptest moves --core compact --backend serial:none"), 2,
                   "choice of core");
    assert_refused(run_shell("chiptest moves --core compat --backend rtl"), 2, "compact");
    assert_refused(run_shell("chiptest regress --core compact --inject rtl --json"), 2,
                   "fast core");
    assert_refused(run_shell("chiptest board --core compact --eval"), 2, "no evaluation");
    ct_chip *chip;
    ASSERT_FAILS(ct_chip_open_model(&(ct_chip_config){.cores = 2, .compact = true}, &chip, &error),
                 CT_BAD_INPUT, "one core");
}
