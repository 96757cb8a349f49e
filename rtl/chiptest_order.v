// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// The moves in order, one a clock, through three stages:
//
//   find-MVV  ->  victim  ->  probe  ->  served  ->  find-LVA  ->  last move
//
// Each mask is decoded from the register that its arbiter fills, so nothing else remembers which
// moves are done. `start_i` loads those registers from any move, and the stages go on from there.
// They advance on `step_i`, which needs the rules READY for this board.
module chiptest_order (
    input  wire        clk_i,
    input  wire        rst_i,
    input  wire        start_i,
    input  wire [15:0] after_i,          // zero: from the first move
    input  wire [ 2:0] least_victim_i,   // no move takes less; steady until the last step
    input  wire        active_i,         // a step may come in this cycle
    input  wire        step_i,
    // The board
    input  wire        black_i,
    input  wire [63:0] kind0_i, kind1_i, kind2_i,
    input  wire [63:0] ours_i, theirs_i, pawns_i, knights_i, bishops_i, rooks_i, queens_i,
    // The rules
    input  wire [63:0] targets_i,
    input  wire [63:0] en_passant_i,
    output wire [ 5:0] probe_target_o,
    output wire        probe_captures_o,
    input  wire [63:0] probe_sources_i,
    input  wire        probe_special_i,
    // What a step in this cycle gives
    output wire        found_o,
    output reg  [15:0] move_o,
    output reg         final_o,          // nothing follows
    // The last move, as the low bits of an undo word
    output reg  [22:0] last_o,
    output wire        last_is_legal_o   // one step after the start
);
  `include "chiptest_defs.vh"
  `include "chiptest_planes.vh"

  reg victim_valid_q;
  reg [2:0] victim_kind_q;
  reg [5:0] victim_square_q;

  reg served_special_q;
  // Find-LVA's loop starts from these two, so they are worked out a step ahead.
  reg same_target_q;  // as the last move's
  reg promotions_left_q;
  reg [2:0] served_kind_q;
  reg [5:0] served_square_q;
  reg [63:0] sources_q;

  wire [2:0] last_victim = last_o[UNDO_VICTIM+:3];
  wire [2:0] last_aggressor = last_o[UNDO_AGGRESSOR+:3];
  wire [3:0] last_promotion = last_o[MOVE_PROMOTION+:4];
  wire [5:0] last_source = last_o[MOVE_SOURCE+:6];
  wire [5:0] last_target = last_o[MOVE_TARGET+:6];

  // ---- Find-MVV ----

  // A target with a man on it is a victim, except that on the end ranks it may be our own rook.
  wire [63:0] takeable = theirs_i | ~END_RANKS;
  wire [63:0] victim2 = kind2_i & takeable, victim1 = kind1_i & takeable, victim0 = kind0_i & takeable;

  wire [63:0] victim_mask, victim_mask_as_pawn;
  wire mvv_found;
  wire [2:0] mvv_kind;
  wire [5:0] mvv_square;

  chiptest_victim_mask u_victim_mask (
      .active_i(active_i),
      .last_kind_i(victim_kind_q), .last_square_i(victim_square_q),
      .victim2_i(victim2), .victim1_i(victim1), .victim0_i(victim0),
      .disabled_o(victim_mask), .disabled_as_pawn_o(victim_mask_as_pawn));

  chiptest_find_mvv u_find_mvv (
      .active_i(active_i),
      .targets_i(targets_i), .en_passant_i(en_passant_i),
      .disabled_i(victim_mask), .disabled_as_pawn_i(victim_mask_as_pawn),
      .victim2_i(victim2), .victim1_i(victim1), .victim0_i(victim0),
      .pawns_i(pawns_i), .knights_i(knights_i), .bishops_i(bishops_i),
      .rooks_i(rooks_i & takeable), .queens_i(queens_i),
      .found_o(mvv_found), .kind_o(mvv_kind), .square_o(mvv_square));

  assign probe_target_o   = victim_square_q;
  assign probe_captures_o = victim_kind_q != KIND_NONE;
  wire victim_wanted = victim_valid_q && victim_kind_q >= least_victim_i;

  // ---- Find-LVA ----

  wire last_promotes = last_aggressor == KIND_PAWN && last_target[5:3] == {3{!black_i}};
  wire promotions_left = last_promotes && last_promotion > PROMOTION_KNIGHT
                                       && last_promotion <= PROMOTION_QUEEN;
  wire last_is_source = sources_q[last_source];

  wire [63:0] aggressor_mask;
  wire lva_pawn, lva_others;
  wire [2:0] lva_kind;
  wire [5:0] lva_square;

  chiptest_aggressor_mask u_aggressor_mask (
      .active_i(active_i),
      .same_target_i(same_target_q), .last_kind_i(last_aggressor), .last_source_i(last_source),
      .promotions_left_i(promotions_left_q),
      .kind2_i(kind2_i), .kind1_i(kind1_i), .kind0_i(kind0_i), .disabled_o(aggressor_mask));

  chiptest_find_lva u_find_lva (
      .active_i(active_i),
      .sources_i(sources_q), .disabled_i(aggressor_mask),
      .pawns_i(pawns_i), .knights_i(knights_i), .bishops_i(bishops_i), .rooks_i(rooks_i),
      .queens_i(queens_i), .kind2_i(kind2_i), .kind1_i(kind1_i), .kind0_i(kind0_i),
      .found_o(found_o), .kind_o(lva_kind), .square_o(lva_square), .pawn_o(lva_pawn), .others_o(lva_others));

  reg keep_serving;

  always @* begin : give
    reg promotes, same_pawn;
    reg [3:0] promotion;
    {promotes, same_pawn, promotion, keep_serving, move_o, final_o} = 24'bx;
    if (active_i) begin
      // A pawn with promotions left outranks every other man that is still enabled.
      promotes = lva_pawn && served_square_q[5:3] == {3{!black_i}};
      same_pawn = same_target_q && promotions_left_q && last_is_source;
      promotion = !promotes ? PROMOTION_NONE : same_pawn ? last_promotion - 4'd1 : PROMOTION_QUEEN;
      keep_serving = lva_others || promotion > PROMOTION_KNIGHT;
      move_o = {promotion, served_square_q, lva_square};
      final_o = !keep_serving && !victim_wanted && victim_kind_q != VICTIM_BEFORE_ALL;
    end
  end

  assign last_is_legal_o = last_is_source && (last_promotes ?
      promotions_left || last_promotion == PROMOTION_KNIGHT : last_promotion == PROMOTION_NONE);

  // ---- The stages' registers ----

  wire [5:0] after_source = after_i[MOVE_SOURCE+:6];
  wire [5:0] after_target = after_i[MOVE_TARGET+:6];

  always @(posedge clk_i) begin : advance
    reg [2:0] after_aggressor, after_occupant, after_victim;
    reg after_castles, after_en_passant;
    if (rst_i) begin
      {victim_valid_q, victim_kind_q, victim_square_q} <= 10'd0;
      {same_target_q, promotions_left_q, served_special_q, served_kind_q, served_square_q} <= 12'd0;
      sources_q <= 64'd0;
      last_o <= 23'd0;
    end else if (start_i) begin
      // Where the given move stands in the order
      after_aggressor = {kind2_i[after_source], kind1_i[after_source], kind0_i[after_source]};
      after_occupant = {kind2_i[after_target], kind1_i[after_target], kind0_i[after_target]};
      after_castles = ours_i[after_target];
      after_en_passant = after_aggressor == KIND_PAWN && after_occupant == KIND_NONE
                      && after_source[2:0] != after_target[2:0];
      after_victim = after_i == 16'd0 ? VICTIM_BEFORE_ALL
                   : after_en_passant ? KIND_PAWN
                   : after_castles || after_occupant > KIND_QUEEN ? KIND_NONE : after_occupant;

      // The move's own target is served again: it may have aggressors left.
      victim_valid_q <= after_i != 16'd0;
      victim_kind_q <= after_victim;
      victim_square_q <= after_target;
      sources_q <= 64'd0;
      last_o <= {after_castles || after_en_passant, after_victim, after_aggressor, after_i};
    end else if (step_i) begin
      if (found_o) last_o <= {served_special_q, served_kind_q, lva_kind, move_o};
      promotions_left_q <= found_o ? move_o[MOVE_PROMOTION+:4] > PROMOTION_KNIGHT : promotions_left;
      same_target_q <= keep_serving || victim_kind_q == last_victim && victim_square_q == last_target;
      if (!keep_serving) begin
        served_special_q <= probe_special_i;
        served_kind_q <= victim_kind_q;
        served_square_q <= victim_square_q;
        sources_q <= only_if(victim_wanted, probe_sources_i);
        // After the last victim comes the place that masks every target.
        victim_valid_q <= mvv_found;
        victim_kind_q <= mvv_kind;
        victim_square_q <= mvv_square | {6{!mvv_found}};
      end
    end
  end
endmodule

`default_nettype wire
