// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// REACH, the cycle after SCAN: where our men can legally go, of all that they reach. Combinational.
module chiptest_reach #(
    parameter [0:0] CHESS960 = 1'b1
) (
    input  wire        active_i,
    // The board
    input  wire        black_i,
    input  wire [15:0] castling_i,
    input  wire [63:0] occupied_i,
    input  wire [63:0] landings_i,      // empty, or with a man of theirs that can be taken
    input  wire [63:0] king_i,
    input  wire [63:0] pushers_i, rooks_i,  // ours that no pin keeps off their files
    // From SCAN
    input  wire        playable_i,
    input  wire [63:0] danger_i, answers_i, passed_pawn_i,
    // What our men reach
    input  wire [63:0] pieces_i, diag_threats_i, anti_threats_i, steps_i,
    // For the move order
    output reg  [63:0] man_targets_o,   // for all but the king, and not by en passant
    output reg  [63:0] king_targets_o,  // its steps
    output reg  [ 7:0] castling_o,      // the files of the rooks, which are castling's targets
    output reg  [63:0] en_passant_o,
    // For the count: where a man other than the king may land, and the pawns' moves but for that
    output reg  [63:0] allowed_o,
    output reg  [63:0] pushes_o, diag_captures_o, anti_captures_o,
    output reg  [ 3:0] specials_o       // a bit for each castling and each en passant capture
);
  `include "chiptest_defs.vh"
  `include "chiptest_planes.vh"

  function automatic [7:0] home_rank(input of_black, input [63:0] plane);
    home_rank = plane[(of_black ? 56 : 0)+:8];
  endfunction

  reg [7:0] home_king, home_rooks, home_occupied, home_danger;
  always @* begin
    {home_king, home_rooks, home_occupied, home_danger} = 32'bx;
    if (active_i) begin
      home_king = home_rank(black_i, king_i);
      home_rooks = {8{playable_i}} & home_rank(black_i, rooks_i);
      home_occupied = home_rank(black_i, occupied_i);
      home_danger = home_rank(black_i, danger_i);
    end
  end

  wire [7:0] short_rook, long_rook;

  chiptest_castling #(.SHORT(1'b1), .CHESS960(CHESS960)) u_short (
      .active_i(active_i),
      .right_i(black_i ? castling_i[STATE_BLACK_SHORT+:4] : castling_i[STATE_WHITE_SHORT+:4]),
      .king_i(home_king), .rooks_i(home_rooks), .occupied_i(home_occupied), .danger_i(home_danger),
      .rook_o(short_rook));

  chiptest_castling #(.SHORT(1'b0), .CHESS960(CHESS960)) u_long (
      .active_i(active_i),
      .right_i(black_i ? castling_i[STATE_BLACK_LONG+:4] : castling_i[STATE_WHITE_LONG+:4]),
      .king_i(home_king), .rooks_i(home_rooks), .occupied_i(home_occupied), .danger_i(home_danger),
      .rook_o(long_rook));

  always @* begin : reach
    reg [63:0] one_step, passed_square;
    {one_step, passed_square, allowed_o, pushes_o, diag_captures_o, anti_captures_o} = 384'bx;
    {man_targets_o, king_targets_o, castling_o, en_passant_o, specials_o} = 204'bx;
    if (active_i) begin
      king_targets_o = only_if(playable_i, steps_i & landings_i & ~danger_i);
      castling_o = short_rook | long_rook;

      allowed_o = answers_i & landings_i;
      one_step = forward(black_i, pushers_i) & ~occupied_i;
      pushes_o = one_step | forward(black_i, one_step & (black_i ? RANK_6 : RANK_3)) & ~occupied_i;
      diag_captures_o = diag_threats_i & occupied_i;
      anti_captures_o = anti_threats_i & occupied_i;
      man_targets_o = allowed_o & (pushes_o | diag_captures_o | anti_captures_o | pieces_i);

      // En passant answers a check by taking the checker or by blocking.
      passed_square = ~occupied_i & (black_i ? RANK_3 : RANK_6) & forward(black_i, passed_pawn_i)
                    & (answers_i | forward(black_i, answers_i));
      en_passant_o = (diag_threats_i | anti_threats_i) & passed_square;
      specials_o = {|(diag_threats_i & passed_square), |(anti_threats_i & passed_square), |short_rook, |long_rook};
    end
  end
endmodule

`default_nettype wire
