`default_nettype none

// Who stands where. A board is {state, ours, kind2, kind1, kind0}, as the LOAD commands give them.
module spec_men (
    input  wire [276:0] board_i,
    output wire [ 63:0] empty_o, ours_o, theirs_o,
    output wire [ 63:0] pawns_o, knights_o, bishops_o, rooks_o, queens_o, kings_o,
    output wire [ 63:0] prey_o  // their men that can be taken
);
  `include "spec.vh"

  wire [63:0] kind0 = board_i[0+:64], kind1 = board_i[64+:64], kind2 = board_i[128+:64];

  `define SQUARES_OF(kind) \
      (kind[2] ? kind2 : ~kind2) & (kind[1] ? kind1 : ~kind1) & (kind[0] ? kind0 : ~kind0)
  assign empty_o   = `SQUARES_OF(EMPTY);
  assign pawns_o   = `SQUARES_OF(PAWN);
  assign knights_o = `SQUARES_OF(KNIGHT);
  assign bishops_o = `SQUARES_OF(BISHOP);
  assign rooks_o   = `SQUARES_OF(ROOK);
  assign queens_o  = `SQUARES_OF(QUEEN);
  assign kings_o   = `SQUARES_OF(KING);
  `undef SQUARES_OF

  assign ours_o   = ~empty_o & board_i[192+:64];
  assign theirs_o = ~empty_o & ~board_i[192+:64];
  assign prey_o   = theirs_o & (pawns_o | knights_o | bishops_o | rooks_o | queens_o);
endmodule

`default_nettype wire
