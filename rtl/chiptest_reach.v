`default_nettype none

// REACH, the cycle after SCAN: where our men can legally go.
//
// Our sliders broadcast along the axes that no pin denies them. The result is one plane of targets
// for each direction, in which every bit is one move. Combinational.
module chiptest_reach #(
    parameter [0:0] CHESS960 = 1'b1
) (
    // The board
    input  wire        black_i,
    input  wire [15:0] castling_i,
    input  wire [63:0] ours_i, theirs_i, pawns_i, rooks_i, kings_i,
    input  wire [63:0] prey_i,          // their men that can be taken
    // From SCAN
    input  wire        playable_i,
    input  wire        check_i,
    input  wire        double_check_i,
    // Coverage waiver (held_file* & edge files, held_rank* & edge ranks): a pin needs two sides.
    // Coverage waiver (held_* & corners): no line passes through a corner.
    // Coverage waiver (passed_pawn_i & not ranks 4 and 5): a double step ends on no other rank.
    input  wire [63:0] danger_i, evasions_i, passed_pawn_i, held_file_i, held_diag_i, held_anti_i,
    // The broadcast
    input  wire [63:0] cast_n_i, cast_s_i, cast_e_i, cast_w_i,
    input  wire [63:0] cast_ne_i, cast_sw_i, cast_nw_i, cast_se_i, cast_hops_i,
    // For the move order. A castling move's target is its rook.
    output wire [63:0] man_targets_o,   // for all but the king, and not by en passant
    output wire [63:0] king_targets_o,
    // Coverage waiver (en_passant_o & not ranks 3 and 6): en passant lands on no other rank.
    // Coverage waiver (passed_square & not ranks 3 and 6): en passant lands on no other rank.
    output wire [63:0] en_passant_o,
    // For the count
    output wire [63:0] allowed_o,       // where a man other than the king may land
    // Coverage waiver (n_o & rank 1, s_o & rank 8): no move arrives from off the board.
    // Coverage waiver (n[ew]_o & rank 1, s[ew]_o & rank 8): nor does a diagonal one.
    // Coverage waiver ([ns]e_o & file a, [ns]w_o & file h): nor from beside the board.
    output wire [63:0] n_o, s_o, e_o, w_o, ne_o, sw_o, nw_o, se_o,
    output wire [23:0] promotions_o     // one bit for each pawn's move to the last rank
);
  `include "chiptest_defs.vh"
  `include "chiptest_planes.vh"

  wire [63:0] empty = ~(ours_i | theirs_i);
  wire [63:0] king = ours_i & kings_i;
  wire [63:0] answers_check = only_if(playable_i && !double_check_i, evasions_i | {64{!check_i}});
  assign allowed_o = answers_check & (empty | prey_i);

  // ---- Pawns ----

  wire [63:0] our_pawns = ours_i & pawns_i;
  wire [63:0] one_step = forward(black_i, our_pawns & ~held_file_i) & empty;
  // Coverage waiver (two_steps & not ranks 4 and 5): a double step ends on no other rank.
  wire [63:0] two_steps = forward(black_i, one_step & (black_i ? RANK_6 : RANK_3)) & empty;
  wire [63:0] pushes = (one_step | two_steps) & allowed_o;

  wire [63:0] diag_pawns = our_pawns & ~held_diag_i;
  wire [63:0] anti_pawns = our_pawns & ~held_anti_i;
  wire [63:0] diag_threats = black_i ? south(west(diag_pawns)) : north(east(diag_pawns));
  wire [63:0] anti_threats = black_i ? south(east(anti_pawns)) : north(west(anti_pawns));

  // En passant answers a check by taking the checker or by blocking.
  wire [63:0] passed_square = empty & (forward(black_i, passed_pawn_i & answers_check)
                                     | forward(black_i, passed_pawn_i) & answers_check);
  wire [63:0] pawn_prey = prey_i & allowed_o;
  wire [63:0] diag_captures = diag_threats & (pawn_prey | passed_square);
  wire [63:0] anti_captures = anti_threats & (pawn_prey | passed_square);
  assign en_passant_o = (diag_threats | anti_threats) & passed_square;

  // ---- The king ----

  function automatic [7:0] end_rank(input lowest, input [63:0] plane);
    end_rank = plane[(lowest ? 0 : 56)+:8];
  endfunction

  wire [7:0] home_king = end_rank(!black_i, king);
  wire [7:0] home_rooks = end_rank(!black_i, ours_i & rooks_i & ~held_file_i);
  wire [7:0] home_occupied = end_rank(!black_i, ~empty);
  wire [7:0] home_danger = end_rank(!black_i, danger_i);
  // Coverage waiver (short_rook[0:0], long_rook[7:7]): the king would be off the board.
  wire [7:0] short_rook, long_rook;

  chiptest_castling #(.SHORT(1'b1), .CHESS960(CHESS960)) u_short (
      .right_i(black_i ? castling_i[STATE_BLACK_SHORT+:4] : castling_i[STATE_WHITE_SHORT+:4]),
      .king_i(home_king), .rooks_i(home_rooks), .occupied_i(home_occupied), .danger_i(home_danger),
      .rook_o(short_rook));

  chiptest_castling #(.SHORT(1'b0), .CHESS960(CHESS960)) u_long (
      .right_i(black_i ? castling_i[STATE_BLACK_LONG+:4] : castling_i[STATE_WHITE_LONG+:4]),
      .king_i(home_king), .rooks_i(home_rooks), .occupied_i(home_occupied), .danger_i(home_danger),
      .rook_o(long_rook));

  wire [7:0] castling_rooks = short_rook | long_rook;
  assign king_targets_o = only_if(playable_i, king_steps(king) & (empty | prey_i) & ~danger_i
                                | (black_i ? {castling_rooks, 56'd0} : {56'd0, castling_rooks}));

  // ---- Everything, by direction ----

  assign n_o  = cast_n_i & allowed_o | only_if(!black_i, pushes);
  assign s_o  = cast_s_i & allowed_o | only_if(black_i, pushes);
  assign e_o  = cast_e_i & allowed_o;
  assign w_o  = cast_w_i & allowed_o;
  assign ne_o = cast_ne_i & allowed_o | only_if(!black_i, diag_captures);
  assign sw_o = cast_sw_i & allowed_o | only_if(black_i, diag_captures);
  assign nw_o = cast_nw_i & allowed_o | only_if(!black_i, anti_captures);
  assign se_o = cast_se_i & allowed_o | only_if(black_i, anti_captures);

  assign promotions_o = {end_rank(black_i, pushes), end_rank(black_i, diag_captures),
                         end_rank(black_i, anti_captures)};

  assign man_targets_o = pushes | (diag_threats | anti_threats) & pawn_prey | allowed_o & (
      cast_n_i | cast_s_i | cast_e_i | cast_w_i
    | cast_ne_i | cast_sw_i | cast_nw_i | cast_se_i | cast_hops_i);
endmodule

`default_nettype wire
