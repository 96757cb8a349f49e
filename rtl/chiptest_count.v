// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// The mobility adder: the number of legal moves, two cycles after REACH.
//
// A square that is reached from one direction has one man behind it, so every bit of these planes is
// a move. In REACH's own cycle each square adds up its directions, and the next cycle adds the squares.
module chiptest_count (
    input  wire        clk_i,
    input  wire        rst_i,
    input  wire        reach_i,
    // These count only where they land on `allowed_i`
    input  wire [63:0] allowed_i,
    input  wire [63:0] n_i, s_i, e_i, w_i, ne_i, sw_i, nw_i, se_i,
    input  wire [63:0] pushes_i, diag_captures_i, anti_captures_i,
    input  wire [63:0] knights_i,       // where they stand
    // These count as they are
    input  wire [63:0] king_targets_i,  // all next to one square
    input  wire [ 3:0] specials_i,
    output reg         adding_o,        // the count is not there yet
    output reg  [ 8:0] count_o
);
  `include "chiptest_planes.vh"
  `include "chiptest_reductions.vh"

  // A full adder for each square, as its two halves.
  function automatic [63:0] sum(input [63:0] a, input [63:0] b, input [63:0] c);
    sum = a ^ b ^ c;
  endfunction

  function automatic [63:0] carry(input [63:0] a, input [63:0] b, input [63:0] c);
    carry = a & b | c & (a ^ b);
  endfunction

  // Squares that are three or six apart cannot both be next to the king.
  function automatic [8:0] around_one_square(input [63:0] plane);
    reg [23:0] ranks;
    begin
      ranks = plane[23:0] | plane[47:24] | {8'd0, plane[63:48]};
      ranks = ranks | ranks >> 3 | ranks >> 6 & 24'h03_0303;
      around_one_square = {ranks[18:16], ranks[10:8], ranks[2:0]};
    end
  endfunction

  reg [63:0] ones_q, twos_q, fours_q, more_fours_q, eights_q;
  reg [23:0] promotions_q;
  reg [12:0] others_q;

  always @(posedge clk_i) begin : add_directions
    reg [63:0] nne, nnw, sse, ssw, ene, wnw, ese, wsw;
    reg [63:0] one_a, one_b, one_c, one_d, one_e, one_f, one_g, one_h;
    reg [63:0] two_a, two_b, two_c, two_d, two_e, two_f, two_g, two_h, two_i, two_j, two_k, two_l;
    reg [63:0] four_a, four_b, four_c;
    if (reach_i) begin
      nne = north(north(east(knights_i)));
      nnw = north(north(west(knights_i)));
      sse = south(south(east(knights_i)));
      ssw = south(south(west(knights_i)));
      ene = north(east(east(knights_i)));
      wnw = north(west(west(knights_i)));
      ese = south(east(east(knights_i)));
      wsw = south(west(west(knights_i)));

      one_a = sum(nne, nnw, ene);                 two_a = carry(nne, nnw, ene);
      one_b = sum(sse, ssw, wsw);                 two_b = carry(sse, ssw, wsw);
      one_c = sum(wnw, ese, one_a);               two_c = carry(wnw, ese, one_a);
      one_d = sum(n_i, s_i, pushes_i);            two_d = carry(n_i, s_i, pushes_i);
      one_e = sum(ne_i, sw_i, diag_captures_i);   two_e = carry(ne_i, sw_i, diag_captures_i);
      one_f = sum(nw_i, se_i, anti_captures_i);   two_f = carry(nw_i, se_i, anti_captures_i);
      one_g = sum(e_i, w_i, one_b);               two_g = carry(e_i, w_i, one_b);
      one_h = sum(one_c, one_d, one_e);           two_h = carry(one_c, one_d, one_e);
      two_i = carry(one_f, one_g, one_h);

      two_j = sum(two_a, two_b, two_c);           four_a = carry(two_a, two_b, two_c);
      two_k = sum(two_d, two_e, two_f);           four_b = carry(two_d, two_e, two_f);
      two_l = sum(two_g, two_h, two_j);           four_c = carry(two_g, two_h, two_j);

      ones_q <= allowed_i & sum(one_f, one_g, one_h);
      twos_q <= allowed_i & sum(two_i, two_k, two_l);
      more_fours_q <= allowed_i & carry(two_i, two_k, two_l);
      fours_q <= allowed_i & sum(four_a, four_b, four_c);
      eights_q <= allowed_i & carry(four_a, four_b, four_c);
      promotions_q <= {3{allowed_i[63:56]}} & {pushes_i[63:56], diag_captures_i[63:56], anti_captures_i[63:56]}
                    | {3{allowed_i[7:0]}} & {pushes_i[7:0], diag_captures_i[7:0], anti_captures_i[7:0]};
      others_q <= {specials_i, around_one_square(king_targets_i)};
    end
  end

  function automatic [8:0] moves_in(input [63:0] plane);
    moves_in = {2'd0, population(plane)};
  endfunction

  always @(posedge clk_i) begin
    if (rst_i) begin
      adding_o <= 1'b0;
      count_o  <= 9'd0;
    end else begin
      adding_o <= reach_i;
      // A promotion is four moves, of which the planes hold one. Times three would take a multiplier.
      if (adding_o)
        count_o <= moves_in(ones_q) + moves_in({27'd0, others_q, promotions_q})
                 + 9'd2 * (moves_in(twos_q) + moves_in({40'd0, promotions_q}))
                 + 9'd4 * (moves_in(fours_q) + moves_in(more_fours_q)) + 9'd8 * moves_in(eights_q);
    end
  end
endmodule

`default_nettype wire
