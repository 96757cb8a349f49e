`default_nettype none

// The compact core counts leaves in all 64 bits, moves in all 9 and plies in all 5, and answers
// with all of them. Its board and its order are left out, so a move may be found at any time.
module compact_counters_proof (
    input wire clk, rst, cmd_valid, rsp_ready, stop,
    input wire [4:0] cmd_op,
    input wire [63:0] cmd_data
);
  `include "spec_commands.vh"
  `include "chiptest_compact.vh"

  wire cmd_ready;
  wire [63:0] rsp_data, nodes;
  chiptest #(.COMPACT(1)) dut (
      .clk_i(clk), .rst_i(rst), .cmd_valid_i(cmd_valid), .cmd_ready_o(cmd_ready), .cmd_op_i(cmd_op),
      .cmd_data_i(cmd_data), .rsp_valid_o(), .rsp_ready_i(rsp_ready), .rsp_code_o(),
      .rsp_last_o(), .rsp_data_o(rsp_data), .stop_i(stop), .nodes_o(nodes));

  (* tap = "u_control.step_o" *) wire step;
  (* tap = "u_control.found_i" *) wire offered;
  (* tap = "u_control.state_q" *) wire [2:0] state;
  (* tap = "u_control.op_q" *) wire [4:0] its_op;
  (* tap = "u_control.count_q" *) wire [8:0] its_moves;
  (* tap = "u_control.depth_q" *) wire [4:0] its_depth;
  (* tap = "u_control.left_q" *) wire [4:0] its_plies;
  (* tap = "u_control.bulk_q" *) wire its_bulk;

  reg was_reset = 1'b0;
  reg was_open, bulk;
  reg [4:0] op, depth, plies;  // that are left below the position on the board
  reg [8:0] moves;
  reg [63:0] leaves;

  wire found = step && offered, returns = state == COMMAND_RETURN;
  wire in_bulk = bulk && plies == 5'd1;

  always @(posedge clk) begin
    was_reset <= was_reset || rst;
    was_open <= !rst && !cmd_ready;
    if (op == PERFT && found && !in_bulk) plies <= plies - 5'd1;
    if (returns) plies <= plies + 5'd1;
    if (cmd_valid && cmd_ready) {op, depth, plies, bulk} <= {cmd_op, {2{cmd_data[4:0]}}, !cmd_data[8]};
    moves <= state == COMMAND_BEGIN ? 9'd0 : moves + {8'd0, found};
    if (rst || state == COMMAND_BEGIN && op == PERFT) leaves <= 64'd0;
    else if (op == PERFT && found && in_bulk || returns && plies == 5'd0) leaves <= leaves + 64'd1;
  end

  wire answers = was_open && cmd_ready;

  always @* if (was_reset) begin
    counts_leaves: assert (nodes == leaves);
    if (!cmd_ready) begin
      counts_plies: assert ({its_op, its_depth, its_plies, its_bulk} == {op, depth, plies, bulk});
      if (op == COUNT && state != COMMAND_BEGIN) counts_moves: assert (its_moves == moves && state != COMMAND_SHIFT);
    end
    if (answers && op == PERFT) answers_with_the_leaves: assert (rsp_data == leaves);
    if (answers && op == COUNT) answers_with_the_moves: assert (rsp_data == {55'd0, moves});
    counts_some_leaves: cover (answers && op == PERFT && rsp_data == 64'd2);
  end
endmodule

`default_nettype wire
