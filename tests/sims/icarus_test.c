/* `make test-icarus` runs the real chip. Here the bench itself must notice what is wrong. */
#include "support/support.h"

#include <stdlib.h>

#define HEADER "// chiptest-vectors 1 cycles 2 seed 1\n"
#define RESET "1 0 00 0 0 0  1 0 0 0 0 0\n"

/* A chip whose count is `nodes` from the second edge on, and 0 before. */
static run_result play(const char *nodes, const char *vectors) {
    char *bench = realpath("tests/sims/vectors_tb.sv", NULL);
    cr_assert(bench, "run the tests from the project's folder");
    scratch_file("vectors", vectors);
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
    const run_result result =
        run_shell("iverilog -g2012 -o bench '%s' chip.v && vvp -n bench +vectors=vectors", bench);
    free(bench);
    return result;
}

static void assert_stops(run_result result, const char *cause) {
    cr_assert_eq(result.status, 1, "%s%s", result.out, result.err);
    assert_contains(result.out, cause);
}

Test(icarus, the_bench_tells_right_from_wrong_and_from_unknown) {
    const char *vectors = HEADER RESET "0 0 00 0 0 0  1 0 0 0 0 5\n";
    assert_contains(play("5", vectors).out, "PASS: 2 cycles");
    assert_stops(play("4", vectors), "a wrong output in cycle 2 (vectors:3)");
    assert_stops(play("3'b1x1", vectors), "an X at an output in cycle 2");
}

Test(icarus, the_bench_refuses_damaged_vectors) {
    assert_stops(play("0", HEADER RESET), "vectors:3: the line is damaged or missing");
    assert_stops(play("64'bx", HEADER RESET "0 0 00 0 0 0  1 0 0 0 0 x\n"), "vectors:3: the line");
    assert_stops(play("0", "// chiptest-vectors 2 cycles 1 seed 1\n" RESET), "of version 1");
    assert_stops(play("0", ""), "of version 1");
}
