// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// Walks the tree and counts its leaves, with one undo word a ply and nothing else.
//
// Above the last ply, it takes a move back and resumes the order from that move. The last ply's moves
// are only peeked at: the rules count one child in SCAN and REACH, while the order steps to the next.
// The root's are always made, since only a make or an unmake puts the rules' view right again. Several
// cores all play those, so that their boards stay alike in every bit, and deal out the replies.
module chiptest_perft #(
    parameter integer CORES = 1,
    parameter integer CORE  = 0
) (
    input  wire        clk_i,
    input  wire        rst_i,
    // The control
    input  wire        start_i,
    input  wire [ 4:0] depth_i,     // steady until the end
    input  wire        no_bulk_i,   // likewise
    input  wire        stop_i,      // unwinds the tree, and ends with the board as it was
    output wire        busy_o,
    output reg         stopped_o,
    // The datapath
    output wire [24:0] plan_o,
    output wire [ 8:0] act_o,
    input  wire [ 1:0] phase_i,
    input  wire        counted_i,
    input  wire        found_i,
    input  wire        final_i,
    input  wire [ 4:0] ply_i,
    input  wire [15:0] top_move_i
);
  `include "chiptest_defs.vh"
  `include "chiptest_request.vh"

  localparam [7:0] MY_TURN = CORE[7:0];
  localparam [7:0] LAST_TURN = CORES[7:0] - 8'd1;

  reg [2:0] state_q;
  reg holding_q;  // the order's last move is not played yet
  reg drained_q;  // and nothing follows it
  reg [1:0] leaf_q;  // a leaf on its way through the adder's two stages
  reg [7:0] turn_q;

  // Plies that are played: with bulk counting, the adder stands in for the last.
  wire [4:0] played = depth_i - {4'd0, !no_bulk_i};
  wire dealing = CORES > 1 && ply_i == 5'd1;

  wire leaf_done = state_q == COUNTING_LEAF && phase_i == PHASE_REACH;
  wire peeked = depth_i != (no_bulk_i ? 5'd1 : 5'd2);  // `played` is not 1, known without the subtraction
  wire step = state_q == COUNTING_MOVE && phase_i == PHASE_READY || leaf_done && peeked;
  wire leave = step && (stopped_o || drained_q && !holding_q);
  wire offered = step && !leave && holding_q;
  wire play = offered && (!dealing || turn_q == MY_TURN);
  wire last_ply = ply_i + 5'd1 == played;
  wire peek = play && last_ply && peeked;
  wire make = play && !peek;

  assign busy_o = state_q != COUNTING_OFF;

  assign plan_o[PLAN_AFTER+:16] = state_q == COUNTING_RESUME ? top_move_i : 16'd0;
  assign plan_o[PLAN_LEAST_VICTIM+:3] = KIND_NONE;
  assign plan_o[PLAN_ORDERING] = step;
  assign plan_o[PLAN_BACK] = state_q == COUNTING_LEAF && !peeked || state_q == COUNTING_RETURN;
  assign plan_o[PLAN_PASS] = 1'b0;
  assign plan_o[PLAN_STACKED] = busy_o;
  assign plan_o[PLAN_SCORED] = 1'b0;
  assign plan_o[PLAN_BULK] = busy_o && !no_bulk_i && depth_i != 5'd0;
  assign act_o[ACT_START] = state_q == COUNTING_ENTER || state_q == COUNTING_RESUME;
  assign act_o[ACT_STEP] = step;
  assign act_o[ACT_APPLY] = make || leaf_done && !peeked || state_q == COUNTING_RETURN;
  // The root is scanned again at the end, since its leaves may have been the last ones seen.
  assign act_o[ACT_RESCAN] = play || state_q == COUNTING_RETURN || leave && ply_i == 5'd0;
  assign act_o[ACT_KEEP] = state_q == COUNTING_LEAF;
  assign act_o[ACT_CLEAR] = start_i;
  assign act_o[ACT_COUNT] = leaf_q[1];
  assign act_o[ACT_PUSH] = make;
  assign act_o[ACT_PEEK] = peek;

  always @(posedge clk_i) begin
    if (rst_i || start_i) begin
      state_q <= rst_i ? COUNTING_OFF : depth_i == 5'd0 || played == 5'd0 ? COUNTING_SHALLOW : COUNTING_ENTER;
      holding_q <= 1'b0;
      drained_q <= 1'b0;
      leaf_q <= 2'd0;
      turn_q <= 8'd0;
      stopped_o <= 1'b0;
    end else if (busy_o) begin
      if (stop_i) stopped_o <= 1'b1;
      if (offered && dealing) turn_q <= turn_q == LAST_TURN ? 8'd0 : turn_q + 8'd1;

      leaf_q <= {leaf_q[0], leaf_done && (CORE == 0 || peeked)
                         || CORE == 0 && state_q == COUNTING_SHALLOW && counted_i};

      case (state_q)
        COUNTING_ENTER, COUNTING_RESUME: begin
          holding_q <= 1'b0;
          drained_q <= 1'b0;
          state_q   <= COUNTING_MOVE;
        end
        COUNTING_MOVE, COUNTING_LEAF: begin
          if (step) {holding_q, drained_q} <= {found_i, final_i};
          if (leave) state_q <= ply_i == 5'd0 ? COUNTING_SETTLE : COUNTING_RETURN;
          else if (play) state_q <= last_ply ? COUNTING_LEAF : COUNTING_ENTER;
          else if (leaf_done) state_q <= COUNTING_MOVE;
        end
        COUNTING_RETURN: state_q <= COUNTING_RESUME;
        COUNTING_SHALLOW: if (counted_i) state_q <= COUNTING_SETTLE;
        default: if (!leaf_q[0]) state_q <= COUNTING_OFF;
      endcase
    end
  end
endmodule

`default_nettype wire
