// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// The position: three planes of kind bits, a plane of the men of the side to move ("ours"), and
// the state word. Reset sets up the start position. A change shows in the next cycle.
//
// Make and unmake toggle the same bits, so one undo word describes both. The rules look at a copy,
// the view. A peek makes a move there alone, so that the next move needs no unmake before it.
module chiptest_board (
    input  wire        clk_i,
    input  wire        rst_i,
    input  wire [ 4:0] load_i,       // one bit for each of the five words
    input  wire [63:0] load_data_i,
    input  wire        apply_i,      // makes or unmakes `change_i`
    input  wire        unmake_i,     // which of the two
    input  wire        peek_i,       // the view is off the board until the next `apply_i`
    input  wire [42:0] change_i,     // an undo word; make ignores its rights
    // The registers
    output wire [63:0] kind0_o, kind1_o, kind2_o,
    output wire [20:0] state_o,
    output reg  [63:0] view_kind0_o, view_kind1_o, view_kind2_o, view_ours_o,
    output reg  [20:0] view_state_o,
    // The board, decoded. The kinds hold both colours.
    output wire [63:0] ours_o, theirs_o,
    output wire [63:0] pawns_o, knights_o, bishops_o, rooks_o, queens_o, kings_o
);
  `include "chiptest_defs.vh"
  `include "chiptest_planes.vh"

  reg [63:0] kind0_q, kind1_q, kind2_q, ours_q;
  reg [20:0] state_q;

  wire [63:0] occupied = kind0_q | kind1_q | kind2_q;
  assign kind0_o   = kind0_q;
  assign kind1_o   = kind1_q;
  assign kind2_o   = kind2_q;
  assign state_o   = state_q;
  assign ours_o    = occupied & ours_q;
  assign theirs_o  = occupied & ~ours_q;
  assign pawns_o   = ~kind2_q & ~kind1_q & kind0_q;
  assign knights_o = ~kind2_q & kind1_q & ~kind0_q;
  assign bishops_o = ~kind2_q & kind1_q & kind0_q;
  assign rooks_o   = kind2_q & ~kind1_q & ~kind0_q;
  assign queens_o  = kind2_q & ~kind1_q & kind0_q;
  assign kings_o   = kind2_q & kind1_q & ~kind0_q;

  wire [5:0] source = change_i[MOVE_SOURCE+:6];
  wire [5:0] target = change_i[MOVE_TARGET+:6];
  wire [3:0] promotion = change_i[MOVE_PROMOTION+:4];
  wire [2:0] aggressor = change_i[UNDO_AGGRESSOR+:3];
  wire [2:0] victim = change_i[UNDO_VICTIM+:3];
  wire black = state_q[STATE_BLACK_TO_MOVE];

  function automatic [63:0] on_home_rank(input of_black, input [7:0] files);
    on_home_rank = of_black ? {files, 56'd0} : {56'd0, files};
  endfunction

  function automatic [3:0] right_after(input [3:0] right, input of_black);
    reg [5:0] rook;
    begin
      rook = {{3{of_black}}, right[2:0]};
      right_after = aggressor == KIND_KING && black == of_black
                 || aggressor != KIND_NONE && (source == rook || target == rook) ? 4'd0 : right;
    end
  endfunction

  always @(posedge clk_i) begin : change
    reg castles, en_passant, black_moves, short_side, double_step;
    reg [2:0] at_target, target_toggle;
    reg [63:0] king_goal, rook_goal, passed_pawn, kind0, kind1, kind2, ours;
    reg [20:0] state;
    if (rst_i) begin
      {kind0_q, view_kind0_o} <= {2{64'h2cff_0000_0000_ff2c}};
      {kind1_q, view_kind1_o} <= {2{64'h7600_0000_0000_0076}};
      {kind2_q, view_kind2_o} <= {2{64'h9900_0000_0000_0099}};
      {ours_q, view_ours_o} <= {2{64'h0000_0000_0000_ffff}};
      {state_q, view_state_o} <= {2{21'h00_8f8f}};
    end else if (|load_i) begin
      if (load_i[0]) {kind0_q, view_kind0_o} <= {2{load_data_i}};
      if (load_i[1]) {kind1_q, view_kind1_o} <= {2{load_data_i}};
      if (load_i[2]) {kind2_q, view_kind2_o} <= {2{load_data_i}};
      if (load_i[3]) {ours_q, view_ours_o} <= {2{load_data_i}};
      if (load_i[4]) {state_q, view_state_o} <= {2{load_data_i[20:0]}};
    end else if (apply_i || peek_i) begin
      castles = change_i[UNDO_SPECIAL] && victim == KIND_NONE;
      en_passant = change_i[UNDO_SPECIAL] && victim != KIND_NONE;
      black_moves = black ^ unmake_i;
      short_side = target[2:0] > source[2:0];
      double_step = aggressor == KIND_PAWN && (source ^ target) == 6'd16;

      king_goal = only_if(castles, on_home_rank(black_moves, short_side ? 8'h40 : 8'h04));
      rook_goal = only_if(castles, on_home_rank(black_moves, short_side ? 8'h20 : 8'h08));
      passed_pawn = plane_if(en_passant, {black_moves ? 3'd3 : 3'd4, target[2:0]});

      // In castling the target is the rook, which leaves it; nobody arrives there.
      at_target = castles ? KIND_ROOK : promotion == PROMOTION_NONE ? aggressor : promotion[2:0] + 3'd1;
      target_toggle = at_target ^ (en_passant ? KIND_NONE : victim);

      // A pawn's kind is bit 0, a rook's bit 2, and a king's bits 1 and 2.
      kind0 = kind0_q ^ (plane_if(aggressor[0], source) ^ plane_if(target_toggle[0], target)) ^ passed_pawn;
      kind1 = kind1_q ^ (plane_if(aggressor[1], source) ^ plane_if(target_toggle[1], target)) ^ king_goal;
      kind2 = kind2_q ^ (plane_if(aggressor[2], source) ^ plane_if(target_toggle[2], target))
            ^ (king_goal ^ rook_goal);
      // The other side's men become ours: less the victim, or with the mover back in its place.
      ours = theirs_o
           ^ (plane_if(unmake_i, source) ^ plane_if(unmake_i || !en_passant && victim != KIND_NONE, target))
           ^ (unmake_i ? king_goal ^ rook_goal : passed_pawn);
      state = unmake_i ? {!black, change_i[UNDO_RIGHTS+:20]} : {
        !black,
        double_step ? {1'b1, target[2:0]} : 4'd0,
        right_after(state_q[STATE_BLACK_LONG+:4], 1'b1),
        right_after(state_q[STATE_BLACK_SHORT+:4], 1'b1),
        right_after(state_q[STATE_WHITE_LONG+:4], 1'b0),
        right_after(state_q[STATE_WHITE_SHORT+:4], 1'b0)
      };

      view_kind0_o <= kind0;
      view_kind1_o <= kind1;
      view_kind2_o <= kind2;
      view_ours_o <= ours;
      view_state_o <= state;
      if (apply_i) begin
        kind0_q <= kind0;
        kind1_q <= kind1;
        kind2_q <= kind2;
        ours_q <= ours;
        state_q <= state;
      end
    end
  end
endmodule

`default_nettype wire
