// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// Find-LVA: the least valuable aggressor among the sources that are not disabled. Combinational.
module chiptest_find_lva (
    input  wire        active_i,
    input  wire [63:0] sources_i,
    input  wire [63:0] disabled_i,
    input  wire [63:0] kind2_i, kind1_i, kind0_i, pawns_i, knights_i, bishops_i, rooks_i, queens_i,
    output wire        found_o,
    output reg  [ 2:0] kind_o,
    output wire [ 5:0] square_o,
    output reg         pawn_o,     // the kind is a pawn's, known a little sooner
    output reg         others_o    // it is not the only one left
);
  `include "chiptest_defs.vh"
  `include "chiptest_reductions.vh"

  wire [63:0] enabled = sources_i & ~disabled_i;
  wire [ 2:0] value;

  // The least valuable man bids most: his kind with every bit inverted.
  chiptest_arbiter u_arbiter (
      .active_i(active_i), .bidders_i(enabled),
      .six_i(pawns_i), .five_i(knights_i), .four_i(bishops_i), .three_i(rooks_i), .two_i(queens_i),
      .one_i(~64'd0), .value2_i(~kind2_i), .value1_i(~kind1_i), .value0_i(~kind0_i),
      .found_o(found_o), .value_o(value), .square_o(square_o));

  always @* begin
    {kind_o, pawn_o, others_o} = 5'bx;
    if (active_i) begin
      kind_o = found_o ? ~value : KIND_NONE;
      pawn_o = |ranks_of(enabled & pawns_i);
      others_o = several(enabled);
    end
  end
endmodule

`default_nettype wire
