// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// Find-MVV: the most valuable victim among the targets that are not disabled. Combinational.
module chiptest_find_mvv (
    input  wire        active_i,
    input  wire [63:0] targets_i,
    input  wire [63:0] en_passant_i,
    input  wire [63:0] disabled_i,
    input  wire [63:0] disabled_as_pawn_i,
    input  wire [63:0] victim2_i, victim1_i, victim0_i,
    input  wire [63:0] pawns_i, knights_i, bishops_i, rooks_i, queens_i,
    output wire        found_o,
    output wire [ 2:0] kind_o,   // KIND_NONE for a quiet move
    output wire [ 5:0] square_o
);
  // While it is not done as a pawn, the en passant square bids as one.
  wire [63:0] passed = en_passant_i & ~disabled_as_pawn_i;

  chiptest_arbiter u_arbiter (
      .active_i(active_i), .bidders_i(targets_i & ~disabled_i | passed),
      .six_i(64'd0), .five_i(queens_i), .four_i(rooks_i), .three_i(bishops_i), .two_i(knights_i),
      .one_i(pawns_i | passed),
      .value2_i(victim2_i), .value1_i(victim1_i), .value0_i(victim0_i | passed),
      .found_o(found_o), .value_o(kind_o), .square_o(square_o));
endmodule

`default_nettype wire
