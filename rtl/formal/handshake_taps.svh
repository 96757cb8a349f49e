// The inner signals that handshake_proof reads, mostly at the ports of the core's parts.

// The board
(* hierconn *) wire [4:0] \dut.g_core[0].u_core.u_datapath.u_board.load_i ;
wire [4:0] load = \dut.g_core[0].u_core.u_datapath.u_board.load_i ;
(* hierconn *) wire [63:0] \dut.g_core[0].u_core.u_datapath.u_board.load_data_i ;
wire [63:0] load_data = \dut.g_core[0].u_core.u_datapath.u_board.load_data_i ;
(* hierconn *) wire \dut.g_core[0].u_core.u_datapath.u_board.apply_i ;
wire apply = \dut.g_core[0].u_core.u_datapath.u_board.apply_i ;
(* hierconn *) wire \dut.g_core[0].u_core.u_datapath.u_board.unmake_i ;
wire unmake = \dut.g_core[0].u_core.u_datapath.u_board.unmake_i ;
(* hierconn *) wire [42:0] \dut.g_core[0].u_core.u_datapath.u_board.change_i ;
wire [42:0] change = \dut.g_core[0].u_core.u_datapath.u_board.change_i ;
(* hierconn *) wire [63:0] \dut.g_core[0].u_core.u_datapath.u_board.kind0_o ;
wire [63:0] kind0 = \dut.g_core[0].u_core.u_datapath.u_board.kind0_o ;
(* hierconn *) wire [63:0] \dut.g_core[0].u_core.u_datapath.u_board.kind1_o ;
wire [63:0] kind1 = \dut.g_core[0].u_core.u_datapath.u_board.kind1_o ;
(* hierconn *) wire [63:0] \dut.g_core[0].u_core.u_datapath.u_board.kind2_o ;
wire [63:0] kind2 = \dut.g_core[0].u_core.u_datapath.u_board.kind2_o ;
(* hierconn *) wire [63:0] \dut.g_core[0].u_core.u_datapath.u_board.ours_o ;
wire [63:0] ours = \dut.g_core[0].u_core.u_datapath.u_board.ours_o ;
(* hierconn *) wire [20:0] \dut.g_core[0].u_core.u_datapath.u_board.state_o ;
wire [20:0] state = \dut.g_core[0].u_core.u_datapath.u_board.state_o ;

// The rules
(* hierconn *) wire \dut.g_core[0].u_core.u_datapath.u_rules.rescan_i ;
wire rescan = \dut.g_core[0].u_core.u_datapath.u_rules.rescan_i ;
(* hierconn *) wire \dut.g_core[0].u_core.u_datapath.u_rules.count_only_i ;
wire count_only = \dut.g_core[0].u_core.u_datapath.u_rules.count_only_i ;
(* hierconn *) wire [1:0] \dut.g_core[0].u_core.u_datapath.u_rules.phase_o ;
wire [1:0] phase = \dut.g_core[0].u_core.u_datapath.u_rules.phase_o ;
(* hierconn *) wire [4:0] \dut.g_core[0].u_core.u_datapath.u_rules.status_o ;
wire [4:0] status = \dut.g_core[0].u_core.u_datapath.u_rules.status_o ;
(* hierconn *) wire \dut.g_core[0].u_core.u_datapath.u_rules.counted_o ;
wire counted = \dut.g_core[0].u_core.u_datapath.u_rules.counted_o ;
(* hierconn *) wire [8:0] \dut.g_core[0].u_core.u_datapath.u_rules.count_o ;
wire [8:0] count = \dut.g_core[0].u_core.u_datapath.u_rules.count_o ;
(* hierconn *) wire \dut.g_core[0].u_core.u_datapath.u_rules.probing_i ;
wire probing = \dut.g_core[0].u_core.u_datapath.u_rules.probing_i ;

// The order
(* hierconn *) wire \dut.g_core[0].u_core.u_datapath.u_order.active_i ;
wire order_active = \dut.g_core[0].u_core.u_datapath.u_order.active_i ;
(* hierconn *) wire \dut.g_core[0].u_core.u_datapath.u_order.start_i ;
wire start = \dut.g_core[0].u_core.u_datapath.u_order.start_i ;
(* hierconn *) wire [15:0] \dut.g_core[0].u_core.u_datapath.u_order.after_i ;
wire [15:0] after = \dut.g_core[0].u_core.u_datapath.u_order.after_i ;
(* hierconn *) wire [2:0] \dut.g_core[0].u_core.u_datapath.u_order.least_victim_i ;
wire [2:0] least_victim = \dut.g_core[0].u_core.u_datapath.u_order.least_victim_i ;
(* hierconn *) wire \dut.g_core[0].u_core.u_datapath.u_order.step_i ;
wire step = \dut.g_core[0].u_core.u_datapath.u_order.step_i ;
(* hierconn *) wire \dut.g_core[0].u_core.u_datapath.u_order.found_o ;
wire found = \dut.g_core[0].u_core.u_datapath.u_order.found_o ;
(* hierconn *) wire [15:0] \dut.g_core[0].u_core.u_datapath.u_order.move_o ;
wire [15:0] move = \dut.g_core[0].u_core.u_datapath.u_order.move_o ;
(* hierconn *) wire \dut.g_core[0].u_core.u_datapath.u_order.final_o ;
wire is_final = \dut.g_core[0].u_core.u_datapath.u_order.final_o ;
(* hierconn *) wire [22:0] \dut.g_core[0].u_core.u_datapath.u_order.last_o ;
wire [22:0] last = \dut.g_core[0].u_core.u_datapath.u_order.last_o ;
(* hierconn *) wire \dut.g_core[0].u_core.u_datapath.u_order.last_is_legal_o ;
wire last_is_legal = \dut.g_core[0].u_core.u_datapath.u_order.last_is_legal_o ;

// What each sequencer asks of the datapath
(* hierconn *) wire [24:0] \dut.g_core[0].u_core.control_plan ;
wire [24:0] control_plan = \dut.g_core[0].u_core.control_plan ;
(* hierconn *) wire [8:0] \dut.g_core[0].u_core.control_act ;
wire [8:0] control_act = \dut.g_core[0].u_core.control_act ;
(* hierconn *) wire [24:0] \dut.g_core[0].u_core.perft_plan ;
wire [24:0] perft_plan = \dut.g_core[0].u_core.perft_plan ;
(* hierconn *) wire [8:0] \dut.g_core[0].u_core.perft_act ;
wire [8:0] perft_act = \dut.g_core[0].u_core.perft_act ;
(* hierconn *) wire [24:0] \dut.g_core[0].u_core.walk_plan ;
wire [24:0] walk_plan = \dut.g_core[0].u_core.walk_plan ;
(* hierconn *) wire [8:0] \dut.g_core[0].u_core.walk_act ;
wire [8:0] walk_act = \dut.g_core[0].u_core.walk_act ;
(* hierconn *) wire [24:0] \dut.g_core[0].u_core.search_plan ;
wire [24:0] search_plan = \dut.g_core[0].u_core.search_plan ;
(* hierconn *) wire [8:0] \dut.g_core[0].u_core.search_act ;
wire [8:0] search_act = \dut.g_core[0].u_core.search_act ;

// Perft
(* hierconn *) wire \dut.g_core[0].u_core.u_perft.busy_o ;
wire counting = \dut.g_core[0].u_core.u_perft.busy_o ;
(* hierconn *) wire \dut.g_core[0].u_core.u_perft.stopped_o ;
wire perft_stopped = \dut.g_core[0].u_core.u_perft.stopped_o ;
(* hierconn *) wire [2:0] \dut.g_core[0].u_core.u_perft.state_q ;
wire [2:0] perft_state = \dut.g_core[0].u_core.u_perft.state_q ;

// The walk
(* hierconn *) wire \dut.g_core[0].u_core.u_walk.busy_o ;
wire walking = \dut.g_core[0].u_core.u_walk.busy_o ;
(* hierconn *) wire \dut.g_core[0].u_core.u_walk.stopped_o ;
wire walk_stopped = \dut.g_core[0].u_core.u_walk.stopped_o ;
(* hierconn *) wire [2:0] \dut.g_core[0].u_core.u_walk.state_q ;
wire [2:0] walk_state = \dut.g_core[0].u_core.u_walk.state_q ;
(* hierconn *) wire [2:0] \dut.g_core[0].u_core.u_walk.filled_q ;
wire [2:0] steps_filled = \dut.g_core[0].u_core.u_walk.filled_q ;
(* hierconn *) wire [63:0] \dut.g_core[0].u_core.u_walk.steps_o ;
wire [63:0] steps = \dut.g_core[0].u_core.u_walk.steps_o ;

// The search
(* hierconn *) wire \dut.g_core[0].u_core.u_search.busy_o ;
wire searching = \dut.g_core[0].u_core.u_search.busy_o ;
(* hierconn *) wire \dut.g_core[0].u_core.u_search.stopped_o ;
wire search_stopped = \dut.g_core[0].u_core.u_search.stopped_o ;
(* hierconn *) wire [31:0] \dut.g_core[0].u_core.u_search.finding_o ;
wire [31:0] finding = \dut.g_core[0].u_core.u_search.finding_o ;
(* hierconn *) wire \dut.g_core[0].u_core.u_search.preparing ;
wire preparing = \dut.g_core[0].u_core.u_search.preparing ;
(* hierconn *) wire \dut.g_core[0].u_core.u_search.remember_i ;
wire remember = \dut.g_core[0].u_core.u_search.remember_i ;
(* hierconn *) wire [7:0] \dut.g_core[0].u_core.u_search.remembered_q ;
wire [7:0] remembered = \dut.g_core[0].u_core.u_search.remembered_q ;
(* hierconn *) wire \dut.g_core[0].u_core.u_search.limit_i ;
wire limit = \dut.g_core[0].u_core.u_search.limit_i ;

// The weights, the key and the scores
(* hierconn *) wire \dut.g_core[0].u_core.u_datapath.u_weights.cleared_o ;
wire cleared = \dut.g_core[0].u_core.u_datapath.u_weights.cleared_o ;
(* hierconn *) wire \dut.g_core[0].u_core.u_datapath.u_weights.set_i ;
wire set_weight = \dut.g_core[0].u_core.u_datapath.u_weights.set_i ;
(* hierconn *) wire [40:0] \dut.g_core[0].u_core.u_datapath.u_weights.data_i ;
wire [40:0] weight = \dut.g_core[0].u_core.u_datapath.u_weights.data_i ;
(* hierconn *) wire \dut.g_core[0].u_core.u_datapath.summed_o ;
wire summed = \dut.g_core[0].u_core.u_datapath.summed_o ;
(* hierconn *) wire \dut.g_core[0].u_core.u_datapath.sums_wanted_i ;
wire sums_wanted = \dut.g_core[0].u_core.u_datapath.sums_wanted_i ;
(* hierconn *) wire [63:0] \dut.g_core[0].u_core.u_datapath.u_key.key_o ;
wire [63:0] key = \dut.g_core[0].u_core.u_datapath.u_key.key_o ;
(* hierconn *) wire [15:0] \dut.g_core[0].u_core.u_datapath.u_lean.score_o ;
wire [15:0] lean = \dut.g_core[0].u_core.u_datapath.u_lean.score_o ;
(* hierconn *) wire \dut.g_core[0].u_core.u_datapath.u_eval.scored_o ;
wire scored = \dut.g_core[0].u_core.u_datapath.u_eval.scored_o ;
(* hierconn *) wire [15:0] \dut.g_core[0].u_core.u_datapath.u_eval.score_o ;
wire [15:0] score = \dut.g_core[0].u_core.u_datapath.u_eval.score_o ;
(* hierconn *) wire [3:0] \dut.g_core[0].u_core.u_datapath.u_eval.stage_q ;
wire [3:0] eval_stage = \dut.g_core[0].u_core.u_datapath.u_eval.stage_q ;

// The control
(* hierconn *) wire [2:0] \dut.g_core[0].u_core.u_control.state_q ;
wire [2:0] control_state = \dut.g_core[0].u_core.u_control.state_q ;
(* hierconn *) wire [4:0] \dut.g_core[0].u_core.u_control.op_q ;
wire [4:0] control_op = \dut.g_core[0].u_core.u_control.op_q ;
(* hierconn *) wire [63:0] \dut.g_core[0].u_core.u_control.data_o ;
wire [63:0] control_data = \dut.g_core[0].u_core.u_control.data_o ;
(* hierconn *) wire [2:0] \dut.g_core[0].u_core.u_control.word_q ;
wire [2:0] control_word = \dut.g_core[0].u_core.u_control.word_q ;
