`default_nettype none

// Three cores count leaves and nodes in all 64 bits, and the ports give their sum in all 64.
// The parts that know chess are left out, so any count may come at any time.
module counters_proof (
    input wire clk, rst, cmd_valid, rsp_ready, stop,
    input wire [4:0] cmd_op,
    input wire [63:0] cmd_data
);
  wire rsp_valid;
  wire [63:0] rsp_data, nodes;
  chiptest #(.CORES(3)) dut (
      .clk_i(clk), .rst_i(rst), .cmd_valid_i(cmd_valid), .cmd_ready_o(), .cmd_op_i(cmd_op),
      .cmd_data_i(cmd_data), .rsp_valid_o(rsp_valid), .rsp_ready_i(rsp_ready), .rsp_code_o(),
      .rsp_last_o(), .rsp_data_o(rsp_data), .stop_i(stop), .nodes_o(nodes));

  (* tap = "g_core[0].u_core.nodes_o" *) wire [63:0] nodes0;
  (* tap = "g_core[1].u_core.nodes_o" *) wire [63:0] nodes1;
  (* tap = "g_core[2].u_core.nodes_o" *) wire [63:0] nodes2;
  (* tap = "g_core[0].u_core.rsp_data_o" *) wire [63:0] data0;
  (* tap = "g_core[1].u_core.rsp_data_o" *) wire [63:0] data1;
  (* tap = "g_core[2].u_core.rsp_data_o" *) wire [63:0] data2;

  always @* begin
    adds_the_counts: assert (nodes == nodes0 + nodes1 + nodes2);
    adds_the_responses: assert (rsp_data == data0 + data1 + data2);
  end

  // ---- A later core: theorem/handshake.svh shows how the first answers. ----

  `include "chiptest_defs.vh"
  `include "chiptest_request.vh"

  (* tap = "g_core[1].u_core.u_datapath.plan_i" *) wire [24:0] plan;
  (* tap = "g_core[1].u_core.u_datapath.act_i" *) wire [8:0] act;
  (* tap = "g_core[1].u_core.u_datapath.count_o" *) wire [8:0] moves;
  (* tap = "g_core[1].u_core.u_control.state_q" *) wire [2:0] state;
  (* tap = "g_core[1].u_core.u_search.data_i" *) wire [63:0] operand;
  (* tap = "g_core[1].u_core.u_search.limit_i" *) wire sets_the_limit;
  (* tap = "g_core[1].u_core.u_search.busy_o" *) wire searching;
  (* tap = "g_core[1].u_core.u_search.halted_o" *) wire halted;
  (* tap = "g_core[1].u_core.u_search.most_nodes_q" *) wire [39:0] most_nodes;

  reg was_reset = 1'b0;
  reg was_counting, was_searching, must_halt;
  reg [39:0] limit;
  reg [63:0] expected, old_nodes;
  wire [63:0] more = !act[ACT_COUNT] ? 64'd0 : plan[PLAN_BULK] ? {55'd0, moves} : 64'd1;

  always @(posedge clk) begin
    was_reset <= was_reset || rst;
    expected <= rst || act[ACT_CLEAR] ? 64'd0 : nodes1 + more;
    {was_counting, old_nodes} <= {!rst && (state == CONTROL_PERFT || state == CONTROL_SEARCH), nodes1};
    if (rst || sets_the_limit && !searching) limit <= rst ? 40'd0 : operand[39:0];
    was_searching <= !rst && searching;
    must_halt <= halted || stop || limit != 40'd0 && nodes1[39:0] == limit;
  end

  always @* if (was_reset) begin
    counts_in_full: assert (nodes1 == expected);
    if (was_counting && state == CONTROL_IDLE) answers_in_full: assert (data1 == old_nodes);
    keeps_the_limit: assert (most_nodes == limit);
    if (was_searching) halts_at_the_limit: assert (halted == must_halt);
    a_later_core_answers: cover (was_counting && state == CONTROL_IDLE && rsp_valid && rsp_data != 64'd0);
  end
endmodule

`default_nettype wire
