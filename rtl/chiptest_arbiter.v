// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// Picks the bidder of the highest value, and among those the square of the highest priority (a1
// first, h8 last). With no bidder, every output is zero. Combinational.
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
  `include "chiptest_planes.vh"
  `include "chiptest_reductions.vh"

  always @* begin
    {found_o, value_o, square_o} = 10'bx;
    if (active_i) begin
      found_o = |bidders_i;
      value_o = |(bidders_i & six_i) ? 3'd6 : |(bidders_i & five_i) ? 3'd5 : |(bidders_i & four_i) ? 3'd4
              : |(bidders_i & three_i) ? 3'd3 : |(bidders_i & two_i) ? 3'd2 : {2'd0, |(bidders_i & one_i)};
      // Nobody bids more, so whoever has all of that value's ones has that value.
      square_o = first_square(bidders_i & (value2_i | {64{!value_o[2]}}) & (value1_i | {64{!value_o[1]}})
                                        & (value0_i | {64{!value_o[0]}}));
    end
  end
endmodule

`default_nettype wire
