// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// One whole move generator: a datapath, and the sequencers that take turns to drive it. The ports
// are those of `chiptest`, and those by which cores share a search.
module chiptest_core #(
    parameter [0:0] COUNT    = 1'b1,
    parameter [0:0] PERFT    = 1'b1,
    parameter [0:0] CHESS960 = 1'b1,
    parameter [0:0] EVAL     = 1'b1,
    parameter [0:0] SEARCH   = 1'b1,
    parameter integer CORES  = 1,
    parameter integer CORE   = 0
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
    // The other cores: see chiptest_search.v
    output wire [68:0] hints_o,
    input  wire [68:0] lead_hints_i,
    output wire        halted_o,
    input  wire        any_halted_i,
    output wire [35:0] offer_o,
    input  wire [35:0] agreed_i
);
  `include "chiptest_defs.vh"
  `include "chiptest_info.vh"

  localparam [31:0] INFO = info_word(COUNT, PERFT, CHESS960, EVAL, SEARCH, CORES);

  wire [24:0] control_plan, perft_plan, walk_plan, search_plan;
  wire [8:0] control_act, perft_act, walk_act, search_act;
  // The datapath's findings
  wire [63:0] kind0, kind1, kind2, ours, guarded, key;
  wire [31:0] early_key;
  wire [22:0] last;
  wire [20:0] state;
  wire [17:0] lean_unbounded;
  wire [15:0] move, top_move, lean, score;
  wire [8:0] count;
  wire [5:0] ply;
  wire [4:0] status;
  wire [1:0] phase;
  wire counted, king_moves, found, is_final, last_is_legal, weights_cleared, summed, scored;
  // From the control
  wire [63:0] data;
  wire [4:0] load;
  wire executing, set_weight, sums_wanted, score_wanted, remember, limit;
  wire perft_start, walk_start, walk_take, search_start;
  // From the other sequencers
  wire [63:0] walk_steps;
  wire [31:0] finding;
  wire perft_busy, perft_stopped, walk_busy, walk_stopped, walk_full;
  wire search_busy, search_stopped, may_search, may_remember;

  wire ready = phase == PHASE_READY;

  chiptest_control #(.INFO(INFO), .LEAD(CORE == 0)) u_control (
      .clk_i(clk_i), .rst_i(rst_i),
      .cmd_valid_i(cmd_valid_i), .cmd_ready_o(cmd_ready_o),
      .cmd_op_i(cmd_op_i), .cmd_data_i(cmd_data_i),
      .rsp_valid_o(rsp_valid_o), .rsp_ready_i(rsp_ready_i), .rsp_code_o(rsp_code_o),
      .rsp_last_o(rsp_last_o), .rsp_data_o(rsp_data_o),
      .plan_o(control_plan), .act_o(control_act), .data_o(data), .load_o(load),
      .kind0_i(kind0), .kind1_i(kind1), .kind2_i(kind2), .ours_i(ours), .state_i(state),
      .ready_i(ready), .status_i(status), .counted_i(counted), .count_i(count),
      .found_i(found), .move_i(move), .final_i(is_final),
      .last_i(last), .last_is_legal_i(last_is_legal), .nodes_i(nodes_o),
      .sums_wanted_o(sums_wanted), .summed_i(summed), .lean_i(lean), .key_i(key),
      .weights_cleared_i(weights_cleared), .set_weight_o(set_weight),
      .score_wanted_o(score_wanted), .scored_i(scored), .score_i(score),
      .perft_start_o(perft_start), .walk_start_o(walk_start), .search_start_o(search_start),
      .busy_i(perft_busy || walk_busy || search_busy), .perft_stopped_i(perft_stopped),
      .walk_stopped_i(walk_stopped), .walk_full_i(walk_full), .walk_steps_i(walk_steps),
      .walk_take_o(walk_take), .search_stopped_i(search_stopped), .finding_i(finding),
      .may_search_i(may_search), .may_remember_i(may_remember),
      .executing_o(executing), .remember_o(remember), .limit_o(limit));

  // Held in reset, a sequencer's outputs are constant, and synthesis drops it.
  chiptest_perft #(.CORES(CORES), .CORE(CORE)) u_perft (
      .clk_i(clk_i), .rst_i(rst_i || !PERFT),
      .start_i(perft_start), .depth_i(data[PERFT_DEPTH+:5]), .no_bulk_i(data[PERFT_NO_BULK]),
      .stop_i(stop_i), .busy_o(perft_busy), .stopped_o(perft_stopped),
      .plan_o(perft_plan), .act_o(perft_act), .phase_i(phase), .counted_i(counted),
      .found_i(found), .final_i(is_final), .ply_i(ply[4:0]), .top_move_i(top_move));

  chiptest_walk u_walk (
      .clk_i(clk_i), .rst_i(rst_i || !SEARCH),
      .start_i(walk_start), .depth_i(data[4:0]), .stop_i(stop_i),
      .busy_o(walk_busy), .stopped_o(walk_stopped),
      .full_o(walk_full), .steps_o(walk_steps), .take_i(walk_take),
      .plan_o(walk_plan), .act_o(walk_act), .ready_i(ready), .en_passant_i(status[STATUS_EN_PASSANT]),
      .found_i(found), .final_i(is_final), .ply_i(ply[4:0]), .top_move_i(top_move));

  chiptest_search #(.CORES(CORES), .CORE(CORE)) u_search (
      .clk_i(clk_i), .rst_i(rst_i || !SEARCH),
      .data_i(data), .asked_i(executing), .may_search_o(may_search), .may_remember_o(may_remember),
      .remember_i(remember), .limit_i(limit), .start_i(search_start), .stop_i(stop_i),
      .busy_o(search_busy), .stopped_o(search_stopped), .finding_o(finding),
      .plan_o(search_plan), .act_o(search_act),
      .kind1_i(kind1), .kind2_i(kind2), .ours_i(ours),
      .ready_i(ready), .status_i(status), .king_moves_i(king_moves), .guarded_i(guarded),
      .found_i(found), .final_i(is_final), .last_i(last[21:0]), .last_is_legal_i(last_is_legal),
      .ply_i(ply), .top_move_i(top_move[14:0]), .nodes_i(nodes_o[39:0]),
      .summed_i(summed), .lean_unbounded_i(lean_unbounded), .lean_i(lean),
      .early_key_i(early_key), .key_i(key[31:0]),
      .hints_o(hints_o), .lead_hints_i(lead_hints_i), .halted_o(halted_o),
      .any_halted_i(any_halted_i), .offer_o(offer_o), .agreed_i(agreed_i));

  chiptest_datapath #(.COUNT(COUNT), .CHESS960(CHESS960), .EVAL(EVAL), .SEARCH(SEARCH)) u_datapath (
      .clk_i(clk_i), .rst_i(rst_i),
      .plan_i(control_plan | perft_plan | walk_plan | search_plan),
      .act_i(control_act | perft_act | walk_act | search_act),
      .data_i(data), .load_i(load), .set_weight_i(set_weight),
      .kind0_o(kind0), .kind1_o(kind1), .kind2_o(kind2), .ours_o(ours), .state_o(state),
      .phase_o(phase), .status_o(status), .counted_o(counted), .count_o(count),
      .king_moves_o(king_moves), .guarded_o(guarded),
      .found_o(found), .move_o(move), .final_o(is_final),
      .last_o(last), .last_is_legal_o(last_is_legal), .ply_o(ply), .top_move_o(top_move),
      .nodes_o(nodes_o), .weights_cleared_o(weights_cleared),
      .sums_wanted_i(sums_wanted || search_busy), .summed_o(summed),
      .lean_unbounded_o(lean_unbounded), .lean_o(lean), .early_key_o(early_key), .key_o(key),
      .score_wanted_i(score_wanted), .scored_o(scored), .score_o(score));
endmodule

`default_nettype wire
