// The inner signals that the theorem's proof reads, mostly at the ports of the core's parts.

// The board
(* tap = "u_board.load_i" *) wire [4:0] load;
(* tap = "u_board.load_data_i" *) wire [63:0] load_data;
(* tap = "u_board.apply_i" *) wire apply;
(* tap = "u_board.unmake_i" *) wire unmake;
(* tap = "u_board.change_i" *) wire [42:0] change;
(* tap = "u_board.peek_i" *) wire peek;
(* tap = "u_board.view_kind0_o" *) wire [63:0] view_kind0;
(* tap = "u_board.view_kind1_o" *) wire [63:0] view_kind1;
(* tap = "u_board.view_kind2_o" *) wire [63:0] view_kind2;
(* tap = "u_board.view_ours_o" *) wire [63:0] view_ours;
(* tap = "u_board.view_state_o" *) wire [20:0] view_state;

// The rules
(* tap = "u_rules.rescan_i" *) wire rescan;
(* tap = "u_rules.count_only_i" *) wire count_only;
(* tap = "u_rules.phase_o" *) wire [1:0] phase;
(* tap = "u_rules.status_o" *) wire [4:0] status;
(* tap = "u_rules.counted_o" *) wire counted;
(* tap = "u_rules.count_o" *) wire [8:0] count;
(* tap = "u_rules.probing_i" *) wire probing;
(* tap = "u_rules.target_i" *) wire [5:0] probe_target;
(* tap = "u_rules.captures_i" *) wire probe_captures;
(* tap = "u_rules.sources_o" *) wire [63:0] probe_sources;
(* tap = "u_rules.special_o" *) wire probe_special;
(* tap = "u_rules.targets_o" *) wire [63:0] targets;
(* tap = "u_rules.en_passant_o" *) wire [63:0] en_passant;

// The order
(* tap = "u_order.active_i" *) wire order_active;
(* tap = "u_order.start_i" *) wire start;
(* tap = "u_order.after_i" *) wire [15:0] start_after;
(* tap = "u_order.least_victim_i" *) wire [2:0] least_victim;
(* tap = "u_order.step_i" *) wire step;
(* tap = "u_order.found_o" *) wire found;
(* tap = "u_order.move_o" *) wire [15:0] offered;
(* tap = "u_order.final_o" *) wire is_final;
(* tap = "u_order.last_o" *) wire [22:0] last;
(* tap = "u_order.last_is_legal_o" *) wire last_is_legal;

// The undo stack
(* tap = "u_stack.push_i" *) wire push;
(* tap = "u_stack.pop_i" *) wire pop;
(* tap = "u_stack.ply_o" *) wire [5:0] ply;
(* tap = "u_stack.top_o" *) wire [42:0] top;

// What each sequencer asks of the datapath
(* tap = "u_core.control_plan" *) wire [24:0] control_plan;
(* tap = "u_core.control_act" *) wire [8:0] control_act;
(* tap = "u_core.perft_plan" *) wire [24:0] perft_plan;
(* tap = "u_core.perft_act" *) wire [8:0] perft_act;
(* tap = "u_core.walk_plan" *) wire [24:0] walk_plan;
(* tap = "u_core.walk_act" *) wire [8:0] walk_act;
(* tap = "u_core.search_plan" *) wire [24:0] search_plan;
(* tap = "u_core.search_act" *) wire [8:0] search_act;

// Perft
(* tap = "u_perft.busy_o" *) wire counting;
(* tap = "u_perft.stopped_o" *) wire perft_stopped;
(* tap = "u_perft.state_q" *) wire [2:0] perft_state;

// The walk
(* tap = "u_walk.busy_o" *) wire walking;
(* tap = "u_walk.stopped_o" *) wire walk_stopped;
(* tap = "u_walk.state_q" *) wire [2:0] walk_state;
(* tap = "u_walk.filled_q" *) wire [2:0] steps_filled;
(* tap = "u_walk.steps_o" *) wire [63:0] steps;

// The search
(* tap = "u_search.busy_o" *) wire searching;
(* tap = "u_search.stopped_o" *) wire search_stopped;
(* tap = "u_search.finding_o" *) wire [31:0] finding;
(* tap = "u_search.preparing" *) wire preparing;
(* tap = "u_search.remember_i" *) wire remember;
(* tap = "u_search.remembered_q" *) wire [7:0] remembered;
(* tap = "u_search.limit_i" *) wire limit;

// The weights, the key and the scores
(* tap = "u_weights.cleared_o" *) wire cleared;
(* tap = "u_weights.set_i" *) wire set_weight;
(* tap = "u_weights.data_i" *) wire [40:0] weight;
(* tap = "u_datapath.summed_o" *) wire summed;
(* tap = "u_datapath.sums_wanted_i" *) wire sums_wanted;
(* tap = "u_key.key_o" *) wire [63:0] position_key;
(* tap = "u_lean.score_o" *) wire [15:0] lean;
(* tap = "u_eval.scored_o" *) wire scored;
(* tap = "u_eval.score_o" *) wire [15:0] score;
(* tap = "u_eval.stage_q" *) wire [3:0] eval_stage;

// The control
(* tap = "u_control.state_q" *) wire [2:0] control_state;
(* tap = "u_control.op_q" *) wire [4:0] control_op;
(* tap = "u_control.data_o" *) wire [63:0] control_data;
(* tap = "u_control.word_q" *) wire [2:0] control_word;
