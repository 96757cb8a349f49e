/* The build's and the sign-off's scripts must fail when they have nothing sound to work on. */
#include "support/support.h"

Test(scripts, a_fault_that_no_longer_applies_stops_the_build) {
    static const char *const cases[][2] = {
        {"x = a | b;", "table:1: lost no longer applies: 0 lines of chip.v"},
        {"x = a; // a & b", "0 lines"},
        {"x = a & b;\ny = a & b;", "2 lines"}};
    const char *plant = source_path("csim/faults/plant-faults");
    scratch_file("table", "fault lost chip.v\nright a & b\nwrong a\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_file("chip.v", cases[i][0]);
        assert_refused(run_shell("'%s' table", plant), 1, cases[i][1]);
        assert_refused(run_shell("'%s' table chip.v", plant), 1, cases[i][1]);
    }
    scratch_file("chip.v", "x = a & b;");
    assert_contains(run_shell("'%s' table chip.v", plant).out, "== 1 ? (a) : (a & b)");
}

Test(scripts, a_faulty_definition_of_an_opcode_is_refused) {
    static const char *const cases[][2] = {
        {"/cycles    6$/d", "READ needs a response and cycles"},
        {"/quick/d", "PERFT needs quick"},
        {"s/cycles    4$/cycles few/", "cannot read \"cycles few\""},
        {"s/d12;/d11;/", "opcode 11 is already SET_WEIGHT"},
        {"s/d12;/d31;/", "from 0 to 30"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(run_shell("sed '%s' '%s' >defs; '%s' c defs >table", cases[i][0],
                                 source_path("rtl/chiptest_defs.vh"),
                                 source_path("csim/read-opcodes")),
                       1, cases[i][1]);
}

Test(scripts, a_sign_off_of_nothing_fails) {
    const char *table = source_path("tests/signoff/print-table");
    scratch_file("good.rows", "A check\tfine\tpass\n");
    cr_assert_eq(run_shell("'%s' good.rows", table).status, 0);
    cr_assert_eq(run_shell("'%s' good.rows absent.rows", table).status, 1);
    cr_assert_eq(run_shell("'%s'", table).status, 1);
    cr_assert_eq(
        run_shell("'%s' chiptest bench.vvp 9", source_path("tests/sims/play-vectors")).status, 1);
}

/* The file has one line of code, which the run has hit this many times. */
static run_result waive_line(int hits) {
    run_shell("mkdir rtl; echo 'if (rare)' >rtl/chip.v");
    scratch_file("waivers", "[masks]\n[waivers.why]\n'chip.v' = ['line rare']\n");
    scratch_file("run", formatted("# SystemC::Coverage-3\nC '\1f\2rtl/chip.v\1l\2%d\1page\2v_line"
                                  "\1o\2if\1h\2top' %d\n",
                                  1, hits));
    return run_shell(
        "PYTHONPATH='%s' python3 -B -m coverage_report --waivers waivers --out r.html run",
        source_path("tests/signoff"));
}

Test(scripts, a_stale_coverage_waiver_fails) {
    const run_result needed = waive_line(0), stale = waive_line(1);
    cr_assert_eq(needed.status, 0, "%s", needed.err);
    cr_assert_eq(stale.status, 1);
    assert_contains(stale.err, "'line rare' waives nothing");
}

Test(scripts, each_kind_of_proof_that_excuses_a_mutant_must_be_able_to_fail) {
    scratch_file("control.py",
                 "from unittest.mock import Mock\n"
                 "from mutation.__main__ import Method, Outcome, Path, check_prover, sys\n"
                 "mutant = Mock(path=Path('rtl/chiptest_masks.vh'))\n"
                 "outcomes = [Outcome(1, mutant, 9), Outcome(2, mutant, proof=Method.CHIP)]\n"
                 "check_prover(Mock(proves=lambda how, *_: how.name == sys.argv[1]), outcomes)\n");
    const char *run =
        formatted("PYTHONPATH='%s' python3 -B control.py", source_path("tests/signoff"));
    cr_assert_eq(run_shell("%s FUNCTION", run).status, 0);
    assert_refused(run_shell("%s CHIP", run), 1, "shows a change at the chip's ports");
}
