`default_nettype none

// All that docs/chip.md says of one move word on one board. The word zero plays a pass.
module spec_play (
    input  wire [276:0] board_i,
    input  wire [ 15:0] move_i,
    output wire         possible_o,  // but for the king's safety
    output wire         allowed_o,   // but for the promotion
    output wire         legal_o,
    output wire         captures_o,
    output wire [ 20:0] key_o,
    output wire [ 42:0] undo_o,
    output wire [276:0] after_o
);
  `include "spec.vh"

  wire possible, special, well_formed;
  wire [2:0] mover, victim;
  wire [276:0] after;
  spec_move u_move (
      .board_i, .move_i, .playable_o(), .check_o(), .legal_o(allowed_o), .after_o(after),
      .possible_o(possible), .safe_o(), .line_o(), .passes_o(), .castles_o(), .crossed_o());
  spec_place u_place (
      .board_i, .move_i, .mover_o(mover), .victim_o(victim), .special_o(special),
      .well_formed_o(well_formed), .key_o);

  wire passes = move_i == 16'd0;
  wire [63:0] theirs = (board_i[0+:64] | board_i[64+:64] | board_i[128+:64]) & ~board_i[192+:64];

  assign possible_o = possible && well_formed;
  assign legal_o = allowed_o && well_formed;
  assign captures_o = victim != EMPTY;
  assign undo_o = {board_i[275:256], passes ? 23'd0 : {special, victim, mover, move_i}};
  assign after_o = passes ? {!board_i[276], 4'd0, board_i[271:256], theirs, board_i[191:0]} : after;
endmodule

`default_nettype wire
