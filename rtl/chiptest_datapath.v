// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// All that knows chess: the board, the rules, the order, the undo stack and the scores. It does
// what `plan_i` and `act_i` ask (chiptest_request.vh), whichever sequencer they come from.
//
// A stage's logic is wanted in only some cycles, which its `active_i` marks. In the others its
// outputs are x: synthesis drops the choice, and a simulator skips the work.
module chiptest_datapath #(
    parameter [0:0] COUNT    = 1'b1,
    parameter [0:0] CHESS960 = 1'b1,
    parameter [0:0] EVAL     = 1'b1,
    parameter [0:0] SEARCH   = 1'b1
) (
    input  wire        clk_i,
    input  wire        rst_i,
    input  wire [24:0] plan_i,
    input  wire [ 8:0] act_i,
    // The host's words: a plane or the state to load, an undo word, or a weight
    input  wire [63:0] data_i,
    input  wire [ 4:0] load_i,
    input  wire        set_weight_i,
    // The board
    output wire [63:0] kind0_o, kind1_o, kind2_o, ours_o,
    output wire [20:0] state_o,
    // The rules
    output wire [ 1:0] phase_o,
    output wire [ 4:0] status_o,
    output wire        counted_o,
    output wire [ 8:0] count_o,
    output wire        king_moves_o,
    output wire [63:0] guarded_o,
    // The order
    output wire        found_o,
    output wire [15:0] move_o,
    output wire        final_o,
    output wire [22:0] last_o,
    output wire        last_is_legal_o,
    // The undo stack
    output wire [ 5:0] ply_o,
    output wire [15:0] top_move_o,
    // The counter of leaves or nodes
    output reg  [63:0] nodes_o,
    // The sums that follow the board. The lean score and the keys are undefined unless wanted.
    output wire        weights_cleared_o,
    input  wire        sums_wanted_i,
    output wire        summed_o,
    output wire [17:0] lean_unbounded_o,
    output wire [15:0] lean_o,
    output wire [31:0] early_key_o,  // without en passant, so that it is there in REACH
    output wire [63:0] key_o,
    // The evaluation
    input  wire        score_wanted_i,
    output wire        scored_o,
    output wire [15:0] score_o
);
  `include "chiptest_defs.vh"
  `include "chiptest_request.vh"

  wire apply = act_i[ACT_APPLY];
  wire back = plan_i[PLAN_BACK];
  wire stacked = plan_i[PLAN_STACKED];
  wire ordering = plan_i[PLAN_ORDERING];

  wire [63:0] theirs, pawns, knights, bishops, rooks, queens, kings;
  wire [63:0] targets, en_passant, probe_sources;
  wire [63:0] view_kind0, view_kind1, view_kind2, view_ours;
  wire [42:0] top;
  wire [20:0] view_state;
  wire [5:0] probe_target;
  wire probe_captures, probe_special;

  wire [22:0] made = plan_i[PLAN_PASS] ? 23'd0 : last_o;
  wire [42:0] change = !back ? {20'd0, made} : stacked ? top : data_i[42:0];

  chiptest_undo_stack u_stack (
      .clk_i(clk_i), .rst_i(rst_i),
      .push_i(act_i[ACT_PUSH]), .pop_i(apply && stacked && back),
      .undo_i({state_o[19:0], made}), .ply_o(ply_o), .top_o(top));
  assign top_move_o = top[15:0];

  chiptest_board u_board (
      .clk_i(clk_i), .rst_i(rst_i), .load_i(load_i), .load_data_i(data_i),
      .apply_i(apply), .unmake_i(back), .peek_i(act_i[ACT_PEEK]), .change_i(change),
      .view_kind0_o(view_kind0), .view_kind1_o(view_kind1), .view_kind2_o(view_kind2),
      .view_ours_o(view_ours), .view_state_o(view_state),
      .kind0_o(kind0_o), .kind1_o(kind1_o), .kind2_o(kind2_o), .state_o(state_o),
      .ours_o(ours_o), .theirs_o(theirs), .pawns_o(pawns), .knights_o(knights),
      .bishops_o(bishops), .rooks_o(rooks), .queens_o(queens), .kings_o(kings));

  chiptest_rules #(.COUNT(COUNT), .CHESS960(CHESS960)) u_rules (
      .clk_i(clk_i), .rst_i(rst_i),
      .rescan_i(act_i[ACT_RESCAN]), .count_only_i(act_i[ACT_KEEP]),
      .state_i(view_state), .kind0_i(view_kind0), .kind1_i(view_kind1), .kind2_i(view_kind2), .ours_i(view_ours),
      .phase_o(phase_o), .status_o(status_o), .targets_o(targets), .en_passant_o(en_passant),
      .counted_o(counted_o), .count_o(count_o), .king_moves_o(king_moves_o), .guarded_o(guarded_o),
      .probing_i(ordering), .target_i(probe_target), .captures_i(probe_captures),
      .sources_o(probe_sources), .special_o(probe_special));

  chiptest_order u_order (
      .clk_i(clk_i), .rst_i(rst_i),
      .start_i(act_i[ACT_START]), .after_i(plan_i[PLAN_AFTER+:16]),
      .least_victim_i(plan_i[PLAN_LEAST_VICTIM+:3]),
      .active_i(ordering), .step_i(act_i[ACT_STEP]),
      .black_i(state_o[STATE_BLACK_TO_MOVE]), .kind0_i(kind0_o), .kind1_i(kind1_o), .kind2_i(kind2_o),
      .ours_i(ours_o), .theirs_i(theirs), .pawns_i(pawns), .knights_i(knights),
      .bishops_i(bishops), .rooks_i(rooks), .queens_i(queens),
      .targets_i(targets), .en_passant_i(en_passant),
      .probe_target_o(probe_target), .probe_captures_o(probe_captures),
      .probe_sources_i(probe_sources), .probe_special_i(probe_special),
      .found_o(found_o), .move_o(move_o), .final_o(final_o),
      .last_o(last_o), .last_is_legal_o(last_is_legal_o));

  always @(posedge clk_i) begin
    if (rst_i || act_i[ACT_CLEAR]) nodes_o <= 64'd0;
    else if (act_i[ACT_COUNT]) nodes_o <= nodes_o + (plan_i[PLAN_BULK] ? {55'd0, count_o} : 64'd1);
  end

  // ---- The scores and the key. Where nothing reads a part's outputs, synthesis drops it. ----

  wire black = state_o[STATE_BLACK_TO_MOVE];
  wire forget = rst_i || |load_i || set_weight_i;
  wire kept, reading, adding, writing;
  wire [39:0] men;
  wire [17:0] middlegame, endgame;
  wire [8:0] material, next_material, weight_address;
  wire [31:0] weight;

  assign summed_o = kept && !adding;

  chiptest_weights u_weights (
      .clk_i(clk_i), .rst_i(rst_i || !(EVAL || SEARCH)), .cleared_o(weights_cleared_o),
      .set_i(set_weight_i), .data_i(data_i[40:0]),
      .write_o(writing), .address_o(weight_address), .weight_o(weight));

  chiptest_men u_men (
      .clk_i(clk_i), .forget_i(forget),
      .sweep_i((score_wanted_i || sums_wanted_i) && weights_cleared_o),
      .black_i(black), .kind0_i(kind0_o), .kind1_i(kind1_o), .kind2_i(kind2_o), .ours_i(ours_o),
      .planned_i(plan_i[PLAN_SCORED]), .apply_i(apply), .unmake_i(back), .change_i(change[22:0]),
      .kept_o(kept), .reading_o(reading), .men_o(men), .adding_o(adding));

  chiptest_sums u_sums (
      .clk_i(clk_i), .forget_i(forget),
      .write_i(writing), .address_i(weight_address), .weight_i(weight),
      .reading_i(reading), .men_i(men), .black_i(black), .sweeping_i(!kept), .unmake_i(back),
      .adding_i(adding), .middlegame_o(middlegame), .endgame_o(endgame),
      .material_o(material), .next_material_o(next_material));

  chiptest_lean_score u_lean (
      .clk_i(clk_i), .adding_i(SEARCH && adding), .black_i(black), .pawns_i(pawns),
      .next_material_i(next_material), .middlegame_i(middlegame), .endgame_i(endgame),
      .wanted_i(sums_wanted_i), .unbounded_o(lean_unbounded_o), .score_o(lean_o));

  chiptest_key u_key (
      .clk_i(clk_i), .forget_i(forget || !SEARCH),
      .reading_i(reading), .men_i(men), .adding_i(adding),
      .wanted_i(sums_wanted_i), .black_i(black),
      .rights_i({state_o[STATE_BLACK_LONG+3], state_o[STATE_BLACK_SHORT+3],
                 state_o[STATE_WHITE_LONG+3], state_o[STATE_WHITE_SHORT+3]}),
      .en_passant_i({status_o[STATUS_EN_PASSANT], state_o[STATE_EN_PASSANT+:3]}),
      .early_o(early_key_o), .key_o(key_o));

  // It follows only the host's moves, since a sequencer leaves the board as it found it.
  chiptest_eval u_eval (
      .clk_i(clk_i), .rst_i(rst_i || !EVAL),
      .write_i(writing), .address_i(weight_address), .weight_i(weight), .set_i(set_weight_i),
      .kept_i(kept), .middlegame_i(middlegame), .endgame_i(endgame), .material_i(material),
      .wanted_i(score_wanted_i), .scored_o(scored_o), .score_o(score_o),
      .load_i(|load_i), .apply_i(apply && !stacked), .unmake_i(back),
      .aggressor_i(change[UNDO_AGGRESSOR+:3]), .victim_i(change[UNDO_VICTIM+:3]), .black_i(black),
      .ours_i(ours_o), .theirs_i(theirs), .pawns_i(pawns), .knights_i(knights),
      .bishops_i(bishops), .rooks_i(rooks), .queens_i(queens), .kings_i(kings));
endmodule

`default_nettype wire
