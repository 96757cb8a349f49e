`default_nettype none

// The bits that the adder counts are the legal moves, one for one. A bit of a direction's plane is
// the move of the first man behind it; a knight's is a free knight and a landing a hop apart.
module rules_arrivals (
    input  wire         black_i,
    input  wire [ 63:0] empty_i, king_i,
    // Any move
    input  wire [ 63:0] from_i, to_i,
    input  wire [  2:0] mover_i,
    input  wire         playable_i, legal_i,
    input  wire [  7:0] line_i,
    // The adder's inputs, and the squares that its four special bits stand for
    input  wire [511:0] slides_i,
    input  wire [ 63:0] pushes_i, diag_captures_i, anti_captures_i, knights_i, landings_i, steps_i,
    input  wire [  3:0] specials_i,
    input  wire [ 63:0] diag_passes_i, anti_passes_i,
    input  wire [  7:0] castling_i,
    output wire         exact_o,    // this move's bits are set if, and only if, it is legal
    output wire         no_stray_o  // every bit on its target belongs to some man, and to one move
);
  `include "spec.vh"

  // By the direction that each goes in, clockwise from north.
  function automatic [7:0] of_pawns(input push, input diag, input anti);
    of_pawns = black_i ? {2'd0, diag, push, anti, 3'd0} : {anti, 5'd0, diag, push};
  endfunction

  wire [63:0] lands = to_i & landings_i;
  wire [7:0] slides, man_behind;
  for (genvar way = 0; way < 8; way++) assign slides[way] = |(lands & slides_i[64*way+:64]);
  wire [7:0] pawns = of_pawns(|(lands & pushes_i), |(lands & diag_captures_i), |(lands & anti_captures_i));
  wire [7:0] passes = of_pawns(1'b0, |(to_i & diag_passes_i), |(to_i & anti_passes_i));
  wire [7:0] arrives = slides | pawns | passes;
  wire steps = |(to_i & steps_i), castles = |(castling_i & (black_i ? to_i[63:56] : to_i[7:0]));

  wire hop, king_beside;
  spec_way u_hop (.from_i, .to_i, .empty_i, .line_o(), .step_o(), .hop_o(hop));
  spec_way u_behind (.from_i(~empty_i), .to_i, .empty_i, .line_o(man_behind), .step_o(), .hop_o());
  spec_way u_king (.from_i(king_i), .to_i, .empty_i, .line_o(), .step_o(king_beside), .hop_o());

  wire [7:0] line = |(from_i & empty_i) ? 8'd0 : line_i;
  wire is_king = |(from_i & king_i), on_a_line = legal_i && !is_king && !hop;
  wire last_rank = |(black_i ? to_i[7:0] : to_i[63:56]), first_rank = |(black_i ? to_i[63:56] : to_i[7:0]);

  assign exact_o = (arrives & line) == (on_a_line ? line : 8'd0) && (!on_a_line || $onehot(line))
      && (!last_rank || (pawns & line) == (on_a_line && mover_i == PAWN ? line : 8'd0))
      && (!hop || (|(from_i & knights_i) && |lands) == (legal_i && !is_king))
      && (!is_king || (steps || castles) == legal_i);

  wire apart = (slides & pawns | slides & passes | pawns & passes) == 8'd0 && !(steps && castles);
  wire specials_agree = specials_i[3:2] == {|diag_passes_i, |anti_passes_i}
      && $onehot0(diag_passes_i) && $onehot0(anti_passes_i) && $countones(castling_i) == $countones(specials_i[1:0]);
  assign no_stray_o = (arrives & ~man_behind) == 8'd0 && apart && specials_agree && !(first_rank && |pawns)
      && (playable_i || !steps && !castles) && (!steps || king_beside);
endmodule

`default_nettype wire
