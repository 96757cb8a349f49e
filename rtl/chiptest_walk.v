// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// Streams a subtree's moves, depth first, so that a host can follow them without asking.
//
// Each move is made and its position scanned before it is reported, since only then is it known
// whether it allows en passant. Four steps fill a word, and the walk waits until that is taken.
module chiptest_walk (
    input  wire        clk_i,
    input  wire        rst_i,
    // The control
    input  wire        start_i,
    input  wire [ 4:0] depth_i,  // steady until the end
    input  wire        stop_i,   // unwinds the tree, and ends with the board as it was
    output wire        busy_o,
    output reg         stopped_o,
    output wire        full_o,
    output reg  [63:0] steps_o,
    input  wire        take_i,
    // The datapath
    output reg  [24:0] plan_o,
    output reg  [ 8:0] act_o,
    input  wire        ready_i,
    input  wire        en_passant_i,
    input  wire        found_i,
    input  wire        final_i,
    input  wire [ 4:0] ply_i,
    input  wire [15:0] top_move_i
);
  `include "chiptest_defs.vh"
  `include "chiptest_request.vh"

  reg [2:0] state_q;
  reg [2:0] filled_q;
  reg holding_q;  // the order's last move is not played yet
  reg drained_q;  // and nothing follows it
  reg barren_q;   // no move of this position has been played
  reg final_q;    // the move on the board was its position's last

  assign busy_o = state_q != WALKING_OFF;
  assign full_o = filled_q[2];

  reg reports, leaves;

  always @* begin
    {plan_o, act_o, reports, leaves} = 36'd0;
    if (busy_o) begin
      plan_o[PLAN_STACKED] = 1'b1;
      if (state_q == WALKING_ENTER || state_q == WALKING_RESUME) act_o[ACT_START] = 1'b1;
      if (state_q == WALKING_RESUME) plan_o[PLAN_AFTER+:16] = top_move_i;
      if (state_q == WALKING_RETURN) {plan_o[PLAN_BACK], act_o[ACT_APPLY], act_o[ACT_RESCAN]} = 3'b111;
      reports = state_q == WALKING_REPORT && ready_i && !full_o;
      if (state_q == WALKING_MOVE && ready_i && !full_o) begin
        {plan_o[PLAN_ORDERING], act_o[ACT_STEP]} = 2'b11;
        leaves = stopped_o || drained_q && !holding_q;
        if (holding_q && !leaves) {act_o[ACT_APPLY], act_o[ACT_PUSH], act_o[ACT_RESCAN]} = 3'b111;
      end
    end
  end

  integer slot;
  always @(posedge clk_i) begin : advance
    reg [15:0] step;
    if (rst_i || start_i) begin
      state_q <= rst_i || depth_i == 5'd0 ? WALKING_OFF : WALKING_ENTER;
      {holding_q, drained_q, barren_q, final_q, stopped_o} <= 5'd0;
    end else if (busy_o) begin
      if (stop_i) stopped_o <= 1'b1;
      if (act_o[ACT_START]) {holding_q, drained_q, barren_q} <= {2'b00, state_q == WALKING_ENTER};
      if (act_o[ACT_STEP]) {holding_q, drained_q, final_q} <= {found_i, final_i, drained_q};

      if (act_o[ACT_START]) state_q <= WALKING_MOVE;
      else if (state_q == WALKING_RETURN) state_q <= WALKING_RESUME;
      else if (reports) state_q <= ply_i == depth_i ? WALKING_RETURN : WALKING_ENTER;
      else if (leaves) state_q <= ply_i == 5'd0 ? WALKING_OFF : WALKING_RETURN;
      else if (act_o[ACT_APPLY]) state_q <= WALKING_REPORT;
    end

    if (rst_i || start_i || take_i) begin
      filled_q <= 3'd0;
      steps_o  <= 64'd0;
    end else if (reports || leaves && barren_q && !stopped_o) begin
      // A position without a move says so by a final step that moves nobody.
      step = leaves ? 16'd1 << STEP_FINAL
           : {final_q, en_passant_i ? STEP_ALLOWS_EN_PASSANT : top_move_i[14:12], top_move_i[11:0]};
      filled_q <= filled_q + 3'd1;
      for (slot = 0; slot < 4; slot = slot + 1) if (filled_q[1:0] == slot[1:0]) steps_o[16*slot+:16] <= step;
    end
  end
endmodule

`default_nettype wire
