`default_nettype none

// Where a move stands in the order, legal or not: smaller keys come first.
module spec_place (
    input  wire [276:0] board_i,
    input  wire [ 15:0] move_i,
    output wire [  2:0] mover_o,
    output wire [  2:0] victim_o,
    output wire         special_o,    // shaped like castling or en passant
    output wire         well_formed_o,  // it names a promotion exactly if it is one
    output wire [ 20:0] key_o
);
  `include "spec.vh"

  wire [63:0] kind0 = board_i[0+:64], kind1 = board_i[64+:64], kind2 = board_i[128+:64];
  wire [63:0] ours = board_i[192+:64];
  wire black = board_i[276];
  wire [5:0] source = move_i[5:0], target = move_i[11:6];
  wire [3:0] promotion = move_i[15:12];

  assign mover_o = {kind2[source], kind1[source], kind0[source]};
  wire [2:0] occupant = {kind2[target], kind1[target], kind0[target]};
  wire takes = !ours[target] && occupant >= PAWN && occupant <= QUEEN;
  wire passes = mover_o == PAWN && occupant == EMPTY && source[2:0] != target[2:0];
  assign victim_o  = takes ? occupant : passes ? PAWN : EMPTY;
  assign special_o = passes || occupant != EMPTY && ours[target];

  wire promotes = mover_o == PAWN && target[5:3] == (black ? 3'd0 : 3'd7);
  wire names_a_man = promotion >= 4'd1 && promotion <= 4'd4;
  assign well_formed_o = promotes ? names_a_man : promotion == 4'd0;

  // A move that names no man to promote to stands after those that do.
  assign key_o = {~victim_o, target, mover_o, source, promotes && names_a_man ? ~promotion[2:0] : 3'd7};
endmodule

`default_nettype wire
