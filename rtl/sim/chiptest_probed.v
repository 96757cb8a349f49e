`default_nettype none

// The chip with its first core's insides brought out for lock-step. For simulation only.
module chiptest_probed #(
    parameter [0:0] COUNT    = 1'b1,
    parameter [0:0] PERFT    = 1'b1,
    parameter [0:0] CHESS960 = 1'b1,
    parameter [0:0] EVAL     = 1'b1,
    parameter integer CORES  = 1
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
  `include "chiptest_probes.vh"

  chiptest #(
      .COUNT(COUNT), .PERFT(PERFT), .CHESS960(CHESS960), .EVAL(EVAL), .CORES(CORES)
  ) u_chip (.*);

  `define CORE u_chip.g_core[0].u_core

  // Without exactly one king, what SCAN found is void, and nothing reads it.
  wire [63:0] scanned = {64{`CORE.u_rules.playable}};
  // The masks and the arbiters are undefined while the order rests.
  wire [63:0] ordering = {64{`CORE.ordering}};

  assign probes_o[PLANE_KIND0] = `CORE.u_board.kind0_q;
  assign probes_o[PLANE_KIND1] = `CORE.u_board.kind1_q;
  assign probes_o[PLANE_KIND2] = `CORE.u_board.kind2_q;
  assign probes_o[PLANE_OURS] = `CORE.u_board.ours_q;
  assign probes_o[VALUE_STATE] = 64'(`CORE.u_board.state_q);
  assign probes_o[VALUE_PHASE] = 64'(`CORE.u_rules.phase_o);
  assign probes_o[VALUE_STATUS] = 64'(`CORE.u_rules.status_o);
  assign probes_o[PLANE_DANGER] = scanned & `CORE.u_rules.danger;
  assign probes_o[PLANE_EVASIONS] = scanned & `CORE.u_rules.evasions;
  assign probes_o[PLANE_HELD_FILE] = scanned & `CORE.u_rules.held_file;
  assign probes_o[PLANE_HELD_RANK] = scanned & `CORE.u_rules.held_rank;
  assign probes_o[PLANE_HELD_DIAG] = scanned & `CORE.u_rules.held_diag;
  assign probes_o[PLANE_HELD_ANTI] = scanned & `CORE.u_rules.held_anti;
  assign probes_o[PLANE_MAN_TARGETS] = `CORE.u_rules.man_targets_q;
  assign probes_o[PLANE_KING_TARGETS] = `CORE.u_rules.king_targets_q;
  assign probes_o[PLANE_EN_PASSANT] = `CORE.u_rules.en_passant_q;
  assign probes_o[VALUE_COUNTED] = 64'(`CORE.u_rules.counted_o);
  assign probes_o[VALUE_COUNT] = 64'(`CORE.u_rules.count_o);
  assign probes_o[PLANE_VICTIM_MASK] = ordering & `CORE.u_order.victim_mask;
  assign probes_o[PLANE_VICTIM_MASK_AS_PAWN] = ordering & `CORE.u_order.victim_mask_as_pawn;
  assign probes_o[VALUE_FIND_MVV] = ordering & 64'({
      `CORE.u_order.mvv_found, `CORE.u_order.mvv_kind, `CORE.u_order.mvv_square});
  assign probes_o[VALUE_VICTIM] = 64'({
      `CORE.u_order.victim_valid_q, `CORE.u_order.victim_kind_q, `CORE.u_order.victim_square_q});
  assign probes_o[VALUE_SERVED] = 64'({
      `CORE.u_order.served_special_q, `CORE.u_order.served_kind_q, `CORE.u_order.served_square_q});
  assign probes_o[PLANE_SOURCES] = `CORE.u_order.sources_q;
  assign probes_o[PLANE_AGGRESSOR_MASK] = ordering & `CORE.u_order.aggressor_mask;
  assign probes_o[VALUE_FIND_LVA] = ordering & 64'({
      `CORE.u_order.found_o, `CORE.u_order.lva_kind, `CORE.u_order.lva_square});
  assign probes_o[VALUE_LAST_MOVE] = 64'(`CORE.u_order.last_o);
  assign probes_o[VALUE_CONTROL] = 64'({
      `CORE.u_control.word_q, `CORE.u_control.state_q});
  assign probes_o[VALUE_OP] = 64'(`CORE.u_control.op_q);
  assign probes_o[VALUE_DATA] = `CORE.u_control.data_o;
  assign probes_o[VALUE_WALK] = 64'({
      `CORE.u_perft.turn_q, `CORE.u_perft.leaf_q, `CORE.u_perft.stopped_o,
      `CORE.u_perft.drained_q, `CORE.u_perft.holding_q, `CORE.u_perft.state_q});
  assign probes_o[VALUE_PLY] = 64'(`CORE.u_perft.ply_q);
  assign probes_o[VALUE_EVAL] = 64'({
      `CORE.u_eval.clearing_q, `CORE.u_eval.u_men.square_q, `CORE.u_eval.kept,
      `CORE.u_eval.pawns_changed_q, `CORE.u_eval.scored_o, `CORE.u_eval.stage_q});
  assign probes_o[VALUE_EVAL_MEN] = 64'({
      `CORE.u_eval.material_phase, `CORE.u_eval.men_endgame, `CORE.u_eval.men_middlegame});
  assign probes_o[VALUE_SCORE] = `CORE.u_eval.scored_o ? 64'(`CORE.u_eval.score_o) : 64'd0;

  `undef CORE
endmodule

`default_nettype wire
