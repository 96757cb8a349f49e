`default_nettype none

// The chip with its first core's insides brought out for lock-step. For simulation only.
module chiptest_probed #(
    parameter [0:0] COUNT    = 1'b1,
    parameter [0:0] PERFT    = 1'b1,
    parameter [0:0] CHESS960 = 1'b1,
    parameter [0:0] EVAL     = 1'b1,
    parameter integer CORES  = 1,
    parameter [0:0] SEARCH   = 1'b1
) (
    input  wire        clk_i,
    input  wire        rst_i,
    input  wire        cmd_valid_i,
    output wire        cmd_ready_o,
    input  wire [ 4:0] cmd_op_i,
    input  wire [63:0] cmd_data_i,
    output wire        rsp_valid_o,
    input  wire        rsp_ready_i,
    output wire [ 2:0] rsp_code_o,
    output wire        rsp_last_o,
    output wire [63:0] rsp_data_o,
    input  wire        stop_i,
    output wire [63:0] nodes_o,
    output wire [63:0] probes_o[0:PROBES-1]
);
  `include "chiptest_defs.vh"
  `include "chiptest_probes.vh"

  chiptest #(
      .COUNT(COUNT), .PERFT(PERFT), .CHESS960(CHESS960), .EVAL(EVAL), .CORES(CORES), .SEARCH(SEARCH)
  ) u_chip (.*);

`ifdef CHIPTEST_PINS_ONLY
  assign probes_o = '{default: 64'd0};
`else
  // signal_fields.txt names the fields of each word.
  `define CORE u_chip.g_core[0].u_core
  `define DATAPATH `CORE.u_datapath
  `define TREE `CORE.u_search.u_tree

  // What SCAN found matters in REACH alone, and is void without exactly one king.
  wire [63:0] scanned = {64{`DATAPATH.u_rules.reaching && `DATAPATH.u_rules.playable}};
  wire [63:0] our_men = scanned & `DATAPATH.u_rules.occupied & `DATAPATH.view_ours;
  // The masks and the arbiters are undefined while the order rests. A mask counts only where
  // somebody bids.
  wire [63:0] ordering = {64{`DATAPATH.ordering}};

  assign probes_o[PLANE_KIND0] = `DATAPATH.u_board.kind0_q;
  assign probes_o[PLANE_KIND1] = `DATAPATH.u_board.kind1_q;
  assign probes_o[PLANE_KIND2] = `DATAPATH.u_board.kind2_q;
  assign probes_o[PLANE_OURS] = `DATAPATH.u_board.ours_q;
  assign probes_o[VALUE_STATE] = 64'(`DATAPATH.u_board.state_q);
  assign probes_o[VALUE_PHASE] = 64'(`DATAPATH.u_rules.phase_o);
  assign probes_o[VALUE_STATUS] = 64'(`DATAPATH.u_rules.status_o);
  assign probes_o[PLANE_DANGER] = scanned & `DATAPATH.u_rules.danger;
  assign probes_o[PLANE_EVASIONS] = scanned & {64{`DATAPATH.u_rules.check}} & `DATAPATH.u_rules.answers;
  assign probes_o[PLANE_HELD_FILE] = our_men & `DATAPATH.u_rules.held_file;
  assign probes_o[PLANE_HELD_RANK] = our_men & `DATAPATH.u_rules.held_rank;
  assign probes_o[PLANE_HELD_DIAG] = our_men & `DATAPATH.u_rules.held_diag;
  assign probes_o[PLANE_HELD_ANTI] = our_men & `DATAPATH.u_rules.held_anti;
  assign probes_o[PLANE_MAN_TARGETS] = `DATAPATH.u_rules.u_sources.man_targets_q;
  assign probes_o[PLANE_KING_TARGETS] = `DATAPATH.u_rules.u_sources.king_targets_q;
  assign probes_o[PLANE_EN_PASSANT] = `DATAPATH.en_passant;
  assign probes_o[VALUE_COUNTED] = 64'(`DATAPATH.u_rules.counted_o);
  assign probes_o[VALUE_COUNT] = 64'(`DATAPATH.u_rules.count_o);
  assign probes_o[PLANE_VICTIM_MASK] = ordering & `DATAPATH.targets & `DATAPATH.u_order.victim_mask;
  assign probes_o[PLANE_VICTIM_MASK_AS_PAWN] = ordering & `DATAPATH.u_order.victim_mask_as_pawn;
  assign probes_o[VALUE_FIND_MVV] = ordering & 64'({
      `DATAPATH.u_order.mvv_found, `DATAPATH.u_order.mvv_kind, `DATAPATH.u_order.mvv_square});
  assign probes_o[VALUE_VICTIM] = 64'({
      `DATAPATH.u_order.victim_valid_q, `DATAPATH.u_order.victim_kind_q, `DATAPATH.u_order.victim_square_q});
  assign probes_o[VALUE_SERVED] = 64'({
      `DATAPATH.u_order.served_special_q, `DATAPATH.u_order.served_kind_q, `DATAPATH.u_order.served_square_q});
  assign probes_o[PLANE_SOURCES] = `DATAPATH.u_order.sources_q;
  assign probes_o[PLANE_AGGRESSOR_MASK] = ordering & `DATAPATH.u_order.sources_q
      & `DATAPATH.u_order.aggressor_mask;
  assign probes_o[VALUE_FIND_LVA] = ordering & 64'({
      `DATAPATH.u_order.found_o, `DATAPATH.u_order.lva_kind, `DATAPATH.u_order.lva_square});
  assign probes_o[VALUE_LAST_MOVE] = 64'(`DATAPATH.u_order.last_o);
  assign probes_o[VALUE_CONTROL] = 64'({
      `CORE.u_control.word_q, `CORE.u_control.state_q});
  assign probes_o[VALUE_OP] = 64'(`CORE.u_control.op_q);
  assign probes_o[VALUE_DATA] = `CORE.u_control.data_o;
  assign probes_o[VALUE_PERFT] = 64'({
      `CORE.u_perft.turn_q, `CORE.u_perft.leaf_q, `CORE.u_perft.stopped_o,
      `CORE.u_perft.drained_q, `CORE.u_perft.holding_q, `CORE.u_perft.state_q});
  assign probes_o[VALUE_PLY] = 64'(`DATAPATH.ply_o);
  assign probes_o[VALUE_EVAL] = 64'({
      `DATAPATH.u_weights.clearing_q, `DATAPATH.u_men.square_q, `DATAPATH.kept,
      `DATAPATH.u_eval.pawns_changed_q, `DATAPATH.u_eval.scored_o, `DATAPATH.u_eval.stage_q});
  assign probes_o[VALUE_EVAL_MEN] = 64'({
      `DATAPATH.material, `DATAPATH.endgame, `DATAPATH.middlegame});
  assign probes_o[VALUE_SCORE] = `DATAPATH.u_eval.scored_o ? 64'(`DATAPATH.u_eval.score_o) : 64'd0;
  assign probes_o[VALUE_MEN_KEY] = `DATAPATH.u_key.men_q;
  assign probes_o[VALUE_WALK] = !`CORE.walk_busy ? 64'd0 : 64'({
      `CORE.u_walk.filled_q, `CORE.u_walk.stopped_o, `CORE.u_walk.final_q, `CORE.u_walk.barren_q,
      `CORE.u_walk.drained_q, `CORE.u_walk.holding_q, `CORE.u_walk.state_q});
  // A node's window is there from its making, and the rest once it is open.
  assign probes_o[VALUE_SEARCH] = !`TREE.busy_o ? 64'd0 : 64'({
      `CORE.u_search.remembered_q, `TREE.turn_q, `TREE.out_of_stack_q, `TREE.gave_up_q,
      `CORE.u_search.halted_o, `TREE.shared_q, `TREE.state_q});
  assign probes_o[VALUE_WINDOW] = !`TREE.busy_o ? 64'd0 : 64'({
      `TREE.clock_q, `TREE.depth_q, `TREE.beta_q, `TREE.alpha_q});
  assign probes_o[VALUE_SEARCH_MOVES] = `TREE.state_q != SEARCHING_MOVE ? 64'd0 : 64'({
      `TREE.again_q, `TREE.drained_q, `TREE.holding_q, `TREE.raised_q, `TREE.tried_q,
      `TREE.least_victim_q, `TREE.stage_q, `TREE.best_q, `TREE.killer_q, `TREE.hint_q});

  `undef TREE
  `undef DATAPATH
  `undef CORE
`endif
endmodule

`default_nettype wire
