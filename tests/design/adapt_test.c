/* The errors of `chiptest adapt`. The script `installed` runs it to its end. */
#include "design/faulty_design.h"

/* The ports of an adapter, for a module's header. */
#define INPUTS                                                                                     \
    "input clk_i, rst_i, load_i, black_i, input [255:0] board_i, input [3:0] castling_i, "         \
    "input [7:0] en_passant_i"
#define OUTPUTS "output valid_o, done_o, output [5:0] from_o, to_o, output [2:0] promotion_o"

static run_result adapt(const char *verilog, const char *options) {
    cr_assert_eq(run_shell("mkdir -p 'my sources'").status, 0);
    scratch_file("my sources/an adapter.sv", verilog);
    return run_shell("chiptest adapt 'my sources/an adapter.sv' --out 'my design' %s", options);
}

Test(adapt, every_wrong_port_is_named) {
    const run_result result =
        adapt("module chiptest_adapter(input clk, rst_i, load_i, input [3:0] board_i [64],\n"
              "  output black_i, input [4:0] castling_i, input [8:1] en_passant_i,\n"
              "  output [99:0] debug, inout wire wild, " OUTPUTS "); endmodule\n",
              "");
    assert_refused(result, 2, "the ports of chiptest_adapter are not an adapter's");
    assert_contains(result.err, "clk is not in the port list, so nothing would drive it; did you "
                                "mean clk_i?");
    assert_contains(result.err, "the input clk_i, of width 1, is missing");
    assert_contains(result.err, "board_i is an array, and must be a vector of width 256");
    assert_contains(result.err, "black_i is an output, and must be an input");
    assert_contains(result.err, "castling_i has width 5, and must have 4");
    assert_contains(result.err, "wild is not in the port list");
    cr_assert_null(strstr(result.err, "en_passant_i"));
    cr_assert_null(strstr(result.err, "debug"));
}

Test(adapt, a_compile_error_names_its_file_and_line_and_no_stale_design_stays) {
    faulty_design("none", "");
    assert_refused(adapt("module chiptest_adapter;\nwire wire;\nendmodule\n", ""), 2,
                   "%Error: my sources/an adapter.sv:2:6: syntax error");
    assert_refused(run_shell(ON_DESIGN("moves")), 2, "the last build of my design did not succeed");

    scratch_file("my sources/part.vh", "\n\nnot verilog;\n");
    assert_refused(adapt("`include \"part.vh\"\n", ""), 2, "my sources/part.vh:3:");
}

Test(adapt, the_top_and_verilators_options_are_passed_on) {
    const char *verilog = "module mine(" INPUTS ", " OUTPUTS ", input `EXTRA); endmodule\n";
    assert_refused(adapt(verilog, "-- -DEXTRA=spare"), 2, "'chiptest_adapter' was not found");
    assert_refused(adapt(verilog, "--top mine -- -DEXTRA=spare"), 2, "spare is not in the port");
}

Test(adapt, bad_usage_is_refused_before_anything_is_written) {
    assert_refused(run_shell("chiptest adapt none.v --out d"), 2, "cannot read none.v");
    assert_refused(run_shell("chiptest adapt . --out d"), 2, ". is a folder");
    assert_refused(adapt("", "--without castling,enpassant"), 2, "did you mean 'en-passant'?");
    assert_refused(adapt("", "--without castling --without promotion"), 2, "given twice");
    assert_refused(adapt("", "--out 'my sources'"), 2, "holds other files");
    cr_assert_str_eq(run_shell("find . -name design.txt").out, "");
}

Test(adapt, a_missing_verilator_is_named) {
    scratch_file("a.v", "");
    assert_refused(run_shell("VERILATOR=./absent chiptest adapt a.v --out d"), 3,
                   "cannot start ./absent");
}
