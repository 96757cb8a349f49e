`default_nettype none

// The compact core with its insides brought out for lock-step. For simulation only: it takes the
// place of ../chiptest_probed.v. Few of its registers have a reset, so each shows only while in use.
module chiptest_probed #(
    parameter [0:0] COUNT    = 1'b1,
    parameter [0:0] PERFT    = 1'b1,
    parameter [0:0] CHESS960 = 1'b1
) (
    input  wire        clk_i, rst_i, cmd_valid_i, rsp_ready_i, stop_i,
    input  wire [ 4:0] cmd_op_i,
    input  wire [63:0] cmd_data_i,
    output wire        cmd_ready_o, rsp_valid_o, rsp_last_o,
    output wire [ 2:0] rsp_code_o,
    output wire [63:0] rsp_data_o, nodes_o,
    output reg  [63:0] probes_o[0:PROBES-1]
);
  // verilator lint_off UNUSEDPARAM
  `include "chiptest_compact_probes.vh"
  `include "chiptest_probes.vh"
  `include "chiptest_compact.vh"

  chiptest #(.COUNT(COUNT), .PERFT(PERFT), .CHESS960(CHESS960), .COMPACT(1)) u_chip (.*);

`ifdef CHIPTEST_PINS_ONLY
  initial probes_o = '{default: 64'd0};
`else
  `define CORE u_chip.g_compact.u_core
  `define CONTROL `CORE.u_control
  `define ORDER `CORE.u_order

  wire [2:0] command = `CONTROL.state_q;
  wire [2:0] listing = command == COMMAND_LIST ? `ORDER.state_q : LISTING_DONE;

  initial for (int i = COMPACT_PROBES; i < PROBES; i++) probes_o[i] = 64'd0;

  always @* begin
    probes_o[PLANE_KIND0] = `CORE.kind0;
    probes_o[PLANE_KIND1] = `CORE.kind1;
    probes_o[PLANE_KIND2] = `CORE.kind2;
    probes_o[PLANE_OURS] = `CORE.ours;
    probes_o[VALUE_STATE] = 64'(`CORE.state);
    probes_o[VALUE_PLAYING] = 64'(`CORE.u_board.step_q);
    probes_o[VALUE_COMMAND] = 64'({`CONTROL.op_q, command});
    probes_o[VALUE_TALLY] = command <= COMMAND_BEGIN ? 64'd0 : 64'({
        `CONTROL.count_q, `CONTROL.stopped_q, `CONTROL.en_passant_q, `CONTROL.any_q});
    probes_o[VALUE_PLIES_LEFT] = command == COMMAND_LIST ? 64'(`CONTROL.left_q) : 64'd0;
    probes_o[VALUE_WORD] = command == COMMAND_PLAY ? 64'({`CORE.unmake, `CORE.word}) : 64'd0;
    probes_o[VALUE_LISTING] = listing == LISTING_DONE ? 64'd0 : 64'({`ORDER.victim_q, listing});
    probes_o[VALUE_OUR_KING] = listing < LISTING_SEEK ? 64'd0 : 64'(`ORDER.king_q);
    probes_o[VALUE_NEXT_TARGET] =
        listing >= LISTING_SEEK && `ORDER.has_next ? 64'({1'b1, `ORDER.next_target}) : 64'd0;
    probes_o[PLANE_UNTESTED] = listing < LISTING_PICK ? 64'd0 : `ORDER.sources_q;
    probes_o[VALUE_CANDIDATE] =
        listing == LISTING_TEST ? 64'({`CORE.found, `ORDER.origin_q, `CORE.move}) : 64'd0;
    probes_o[PLANE_HEARD] = listing < LISTING_SEEK || listing == LISTING_PICK ? 64'd0 : `ORDER.heard;
  end

  `undef ORDER
  `undef CONTROL
  `undef CORE
`endif
endmodule

`default_nettype wire
