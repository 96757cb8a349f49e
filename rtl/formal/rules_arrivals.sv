`default_nettype none

// The bits that the adder counts are the legal moves, one for one. A bit of a direction's plane is
// the move of the first man behind it; a knight's is a free knight and a landing a hop apart.
module rules_arrivals (
    input  wire         black_i,
    input  wire [ 63:0] empty_i,
    // Any move
    input  wire [ 63:0] from_i, to_i,
    input  wire [  2:0] mover_i,
    input  wire         is_king_i, playable_i, legal_i,
    input  wire [  7:0] line_i,
    // The adder's inputs
    input  wire [511:0] lines_i,
    input  wire [ 63:0] knights_i, landings_i, king_targets_i,
    input  wire [ 23:0] promotions_i,
    output wire         exact_o,    // this move's bits are set if, and only if, it is legal
    output wire         no_stray_o  // every bit on its target belongs to some man
);
  `include "spec.vh"

  wire [7:0] arrives, man_behind;
  for (genvar way = 0; way < 8; way++) assign arrives[way] = |(to_i & lines_i[64*way+:64]);

  wire hop;
  spec_way u_hop (.from_i, .to_i, .empty_i, .line_o(), .step_o(), .hop_o(hop));
  spec_way u_behind (.from_i(~empty_i), .to_i, .empty_i, .line_o(man_behind), .step_o(), .hop_o());

  wire [7:0] line = |(from_i & empty_i) ? 8'd0 : line_i;
  wire [7:0] last_rank = black_i ? to_i[7:0] : to_i[63:56];
  wire push = |(last_rank & promotions_i[23:16]), diag = |(last_rank & promotions_i[15:8]);
  wire anti = |(last_rank & promotions_i[7:0]);
  wire [7:0] promotes = black_i ? {2'd0, diag, push, anti, 3'd0} : {anti, 5'd0, diag, push};

  wire on_a_line = legal_i && !is_king_i && !hop;
  assign exact_o = (arrives & line) == (on_a_line ? line : 8'd0) && (!on_a_line || $onehot(line))
      && (promotes & line) == (on_a_line && mover_i == PAWN && |last_rank ? line : 8'd0)
      && (!hop || (|(from_i & knights_i) && |(to_i & landings_i)) == (legal_i && !is_king_i))
      && (!is_king_i || |(to_i & king_targets_i) == legal_i);

  assign no_stray_o = ((arrives | promotes) & ~man_behind) == 8'd0
      && (playable_i || king_targets_i == 64'd0);
endmodule

`default_nettype wire
