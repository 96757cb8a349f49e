// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// Picks the bidder of the highest value, and among those the square of the highest priority (a1
// first, h8 last). With no bidder, every output is zero. Combinational.
//
// Each rank finds its own best square, while the ranks' values are compared: so nothing waits for a
// verdict that has to cross the board and come back.
module chiptest_arbiter (
    input  wire        active_i,
    input  wire [63:0] bidders_i,
    // Each bidder's value, from 0 to 6: as a plane for each but 0, and as three binary digits
    input  wire [63:0] six_i, five_i, four_i, three_i, two_i, one_i,
    input  wire [63:0] value2_i, value1_i, value0_i,
    output reg         found_o,
    output reg  [ 2:0] value_o,
    output reg  [ 5:0] square_o
);
  `include "chiptest_reductions.vh"

  // The highest value that is present, as three digits: for eight ranks at once.
  function automatic [23:0] highest(input [7:0] six, input [7:0] five, input [7:0] four, input [7:0] three,
                                    input [7:0] two, input [7:0] one);
    highest = {six | five | four, six | ~(five | four) & (three | two), ~six & (five | ~four & (three | ~two & one))};
  endfunction

  always @* begin : arbitrate
    reg [7:0] six, five, four, three, two, one, rank2, rank1, rank0, best2, best1, best0;
    {six, five, four, three, two, one, rank2, rank1, rank0, best2, best1, best0} = 96'bx;
    {found_o, value_o, square_o} = 10'bx;
    if (active_i) begin
      found_o = |ranks_of(bidders_i);
      {six, five, four} = {ranks_of(bidders_i & six_i), ranks_of(bidders_i & five_i), ranks_of(bidders_i & four_i)};
      {three, two, one} = {ranks_of(bidders_i & three_i), ranks_of(bidders_i & two_i), ranks_of(bidders_i & one_i)};
      {rank2, rank1, rank0} = highest(six, five, four, three, two, one);
      {best2, best1, best0} = highest({8{|six}}, {8{|five}}, {8{|four}}, {8{|three}}, {8{|two}}, {8{|one}});
      value_o = {best2[0], best1[0], best0[0]};
      // Nobody bids more, so whoever has all of the highest value's ones has that value.
      square_o = first_square(
          bidders_i & (value2_i | ~on_ranks(rank2)) & (value1_i | ~on_ranks(rank1)) & (value0_i | ~on_ranks(rank0)),
          ranks_of(bidders_i) & (rank2 | ~best2) & (rank1 | ~best1) & (rank0 | ~best0));
    end
  end
endmodule

`default_nettype wire
