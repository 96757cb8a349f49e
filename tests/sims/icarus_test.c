/* `make test-icarus` runs the real chip at length. Here the bench must notice what is wrong. */
#include "support/support.h"

#define HEADER "// chiptest-vectors 1 cycles 2 seed 1 checksum 031c140b50109aff\n"
#define CYCLES "1 0 00 0 0 0  1 0 0 0 0 0\n0 0 00 0 0 0  1 0 0 0 0 5\n"

/* A chip whose count is `nodes` from the second edge on, and 0 before. */
static run_result play(const char *nodes, const char *filter) {
    scratch_file("whole", HEADER CYCLES);
    scratch_file("chip.v",
                 formatted("module chiptest(input clk_i, rst_i, cmd_valid_i, rsp_ready_i, stop_i,\n"
                           "  input [4:0] cmd_op_i, input [63:0] cmd_data_i,\n"
                           "  output cmd_ready_o, rsp_valid_o, rsp_last_o,\n"
                           "  output [2:0] rsp_code_o, output [63:0] rsp_data_o,\n"
                           "  output reg [63:0] nodes_o);\n"
                           "  assign {rsp_valid_o, rsp_last_o, rsp_code_o, rsp_data_o} = 0;\n"
                           "  assign cmd_ready_o = 1;\n"
                           "  always @(posedge clk_i) nodes_o <= rst_i ? 0 : %s;\n"
                           "endmodule\n",
                           nodes));
    return run_shell("<whole %s >vectors; iverilog -g2012 -o bench '%s' chip.v && "
                     "vvp -n bench +vectors=vectors",
                     filter, source_path("tests/sims/vectors_tb.sv"));
}

static void assert_stops(run_result result, const char *cause) {
    cr_assert_eq(result.status, 1, "%s%s", result.out, result.err);
    assert_contains(result.out, cause);
}

Test(icarus, the_bench_tells_right_from_wrong_and_from_unknown) {
    assert_contains(play("5", "sed 's/$/\\r/'").out, "PASS: 2 cycles");
    assert_stops(play("4", "cat"), "a wrong output in cycle 2 (vectors:3)");
    assert_stops(play("3'b1x1", "cat"), "an X at an output in cycle 2");
}

Test(icarus, damaged_vectors_are_not_blamed_on_the_chip) {
    static const char *const cases[][2] = {
        {"sed '3s/5/4/'", "the file is damaged: its cycles do not match the checksum"},
        {"sed '3s/00/01/'", "the file is damaged: its cycles do not match the checksum"},
        {"sed 3d", "vectors:3: the file is damaged"},
        {"sed '3s/5/x/'", "vectors:3: the file is damaged"},
        {"sed '3s/^0/2/'", "vectors:3: the file is damaged"},
        {"sed 3p", "vectors:4: the file is damaged"},
        {"sed 's/checksum/checksun/'", "vectors:1: the file is damaged"},
        {"sed 's/ checksum.*//; 3s/5/4/'", "no checksum, and may be damaged"},
        {"sed 's/vectors 1/vectors 2/'", "of version 1"},
        {"true", "of version 1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_stops(play("5", cases[i][0]), cases[i][1]);
}

Test(icarus, the_rtl_passes_new_vectors_and_without_its_search_those_of_the_first_release) {
    const run_result run = run_shell(
        "R='%s'; chiptest regress --seed 1 --cycles 30 --vectors new >log && "
        "iverilog -g2012 -I \"$R/rtl\" -o bench \"$R/tests/sims/vectors_tb.sv\" \"$R\"/rtl/*.v && "
        "iverilog -g2012 -I \"$R/rtl\" -o old -DNO_SEARCH \"$R/tests/sims/vectors_tb.sv\" "
        "\"$R\"/rtl/*.v && ln -s \"$R/tests/sims/released/run.vectors\" released && "
        "vvp -n bench +vectors=new && vvp -n old +vectors=released && "
        "vvp -n bench +vectors=released",
        source_path("."));
    assert_contains(run.out, "PASS: 30 cycles");
    assert_contains(run.out, "PASS: 80 cycles");
    assert_stops(run, "compile the bench with -DNO_SEARCH");
}

Test(icarus, the_first_releases_vectors_with_a_slower_perft_pass_once_renewed) {
    const run_result run = run_shell(
        "R='%s'; cp \"$R/tests/sims/released/perft.vectors\" old && "
        "iverilog -g2012 -I \"$R/rtl\" -o bench -DNO_SEARCH \"$R/tests/sims/vectors_tb.sv\" "
        "\"$R\"/rtl/*.v && chiptest renew --vectors old --out new && "
        "vvp -n bench +vectors=new && vvp -n bench +vectors=old",
        source_path("."));
    assert_contains(run.out, "PASS: 160 cycles");
    assert_stops(run, "run chiptest renew");
}

Test(icarus, damaged_vectors_are_not_renewed) {
    static const char *const cases[][2] = {
        {"sed '4s/  1 1 0/  1 1 2/'", "old:4: the file is damaged: the chip gives other outputs"},
        {"sed '3s/^0/x/'", "old:3: the file is damaged"},
        {"sed '$d'", "it has 79 cycles, not 80"},
        {"sed '1s/$/ checksum 0/'", "not vectors of ChipTest 0.1.0"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const run_result run =
            run_shell("%s <'%s' >old; chiptest renew --vectors old --out new; "
                      "echo $?; ls",
                      cases[i][0], source_path("tests/sims/released/run.vectors"));
        assert_contains(run.err, cases[i][1]);
        cr_assert(run.out[0] == '2' && !strstr(run.out, "new"), "%s", run.out);
    }
}
