`default_nettype none

// The trees of chiptest_reductions.vh give what the arithmetic in rtl/sim/fast gives.
module reductions_proof (
    input wire [63:0] squares,
    input wire [ 7:0] ranks
);
  `include "chiptest_reductions.vh"

  reg [63:0] spread;
  reg [7:0] held;
  always @* for (integer rank = 0; rank < 8; rank++) {spread[8*rank+:8], held[rank]} = {{8{ranks[rank]}}, |squares[8*rank+:8]};
  wire [63:0] chosen = squares & spread;

  always @* begin
    gathers_ranks: assert (ranks_of(squares) == held);
    spreads_ranks: assert (on_ranks(ranks) == spread);
    counts: assert (population(squares) == 7'($countones(squares)));
    finds_several: assert (several(squares) == |(squares & (squares - 64'd1)));
    if ((ranks & ~held) == 8'd0 && (ranks != 8'd0 || squares == 64'd0))
      finds_the_first: assert (64'd1 << first_square(squares, ranks) == (chosen == 64'd0 ? 64'd1 : chosen & -chosen));
    a_full_board: cover (population(squares) == 7'd64);
  end
endmodule

`default_nettype wire
