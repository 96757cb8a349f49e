// Under any commands, stalls and resets, each result reaches the ports once, and each change is made
// once. What the scores and the memories give is left out, and may be anything.

localparam [1:0] SCAN = 0, REACH = 1, READY = 2;

reg launched, probed, stale;
reg [2:0] earlier_responses;
reg [7:0] history;  // how many keys are remembered

wire [2:0] responses = earlier_responses + {2'd0, is_new};
wire ready = phase == READY, changes = apply || load != 5'd0;
wire busy = counting || walking || searching, full = steps_filled == 3'd4;
wire may_search = operand[15:0] != 16'h8000 && $signed(operand[15:0]) < $signed(operand[31:16])
               && operand[63:56] <= history;
wire may_remember = operand[39:32] <= history && operand[39:32] < 8'd192;
wire searches = op == SEARCH && may_search;

// ---- What docs/chip.md says of it ----

reg is_due, ends;
reg [2:0] code;
reg [63:0] data;
wire [20:0] state_read = {state[20], status[3] ? state[19:16] : 4'd0, state[15:0]};
wire [319:0] words = {43'd0, state_read, ours, kind2, kind1, kind0};
wire [63:0] undo_word = {21'd0, state[19:0], judges ? last : 23'd0};

always @* begin
  {is_due, ends, code, data} = {2'b11, OK, 64'd0};
  case (op)
    INFO: data = 64'h01_01_1f;
    STATUS: {is_due, data} = {ready, 59'd0, status};
    COUNT: {is_due, data} = {counted, 55'd0, count};
    NEXT, LIST: begin
      {is_due, ends} = {launched && ready && (found || is_final), op == NEXT || is_final};
      {code, data} = found ? {OK, 48'd0, offered} : {NO_MOVE, 64'd0};
    end
    LEGAL, MAKE: {is_due, code, data} = {probed, last_is_legal ? {OK, undo_word} : {ILLEGAL, 64'd0}};
    PASS: {is_due, code, data} = {ready, status[0] || status[4] ? {ILLEGAL, 64'd0} : {OK, undo_word}};
    PERFT: {is_due, code, data} = {launched && !busy, perft_stopped ? STOPPED : OK, nodes};
    READ: begin
      {is_due, ends} = {responses != 3'd4 || ready, responses == 3'd4};
      for (integer word = 0; word < 5; word++) if (responses == 3'(word)) data = words[64*word+:64];
    end
    SET_WEIGHT: {is_due, code} = {cleared, operand[40:32] < 9'd400 ? OK : ILLEGAL};
    EVALUATE: {is_due, data} = {scored, 48'd0, score};
    KEY: {is_due, data} = {summed && ready, position_key};
    ESTIMATE: {is_due, data} = {summed, 48'd0, lean};
    WALK: {is_due, ends, code, data} = {launched && (full || !busy), !full,
                                     !full && walk_stopped ? STOPPED : OK, steps};
    SEARCH:
    if (may_search) begin
      {is_due, ends, code} = {launched && !busy, responses != 3'd0, search_stopped ? STOPPED : OK};
      data = ends ? nodes : {32'd0, finding};
    end else code = ILLEGAL;
    REMEMBER: if (!may_remember) code = ILLEGAL;
    default: if (op != LIMIT && op != UNMAKE && !loads) code = UNSUPPORTED;
  endcase
end

wire answers = open && is_due && room;
wire acts = answers && code == OK;
reg answered, word_waited, word_left;
reg [63:0] old_steps;
reg [67:0] expected;

always @(posedge clk) begin
  answered <= !rst && answers;
  expected <= room ? {code, ends, data} : response;
  stale <= !rst && (peek || !rescan && (stale || changes || count_only));
  {word_waited, word_left, old_steps} <= {!rst && full && !answers, full && answers, steps};
  if (rst) history <= 8'd0;
  else if (acts && op == REMEMBER) history <= operand[39:32] + 8'd1;
  else if (open && !launched && searches) history <= operand[63:56];
  if (taken) begin
    {launched, probed, earlier_responses} <= 5'd0;
  end else begin
    launched <= 1'b1;
    probed <= probed || step;
    earlier_responses <= responses;
  end
end

always @* if (was_reset) begin
  shake_one_command_at_a_time: assert (cmd_ready == !open);
  shake_each_result_comes_once: assert (is_new == answered && (was_open || !is_new));
  shake_a_response_waits: assert (rsp_valid || !waited);
  if (rsp_valid) shake_the_right_response: assert (response == expected);

  shake_one_sequencer_asks: assert ($onehot0({|{control_plan, control_act}, |{perft_plan, perft_act},
                                        |{walk_plan, walk_act}, |{search_plan, search_act}}));
  if (!busy) begin
    shake_loads_once: assert (load == (acts && loads ? 5'd1 << op[2:0] : 5'd0) && (!open || load_data == operand));
    shake_moves_once: assert (apply == (acts && (op == MAKE || op == UNMAKE || op == PASS)));
    if (apply) shake_the_right_change: assert (unmake == (op == UNMAKE)
        && (unmake ? change == operand[42:0] : change[22:0] == undo_word[22:0]));
    shake_the_findings_are_current: assert (!stale && !count_only && !peek && rescan == changes);
    shake_starts_the_order_once: assert (start == (open && !launched && (lists || judges))
        && (!start || start_after == operand[15:0]) && (!open || least_victim == {2'd0, lists && operand[16]}));
    shake_steps_once_a_result: assert (step == (open && launched && ready && (lists && room || judges && !probed)));
  end else shake_runs_only_its_own_command: assert (open && launched && load == 5'd0
      && {counting, walking, searching} == {op == PERFT, op == WALK, searches});

  shake_steps_only_while_active: assert (!step || order_active && probing);
  shake_sets_a_weight_once: assert (set_weight == (acts && op == SET_WEIGHT) && (!open || weight == operand[40:0]));
  shake_sets_the_search_up_once: assert (remember == (acts && op == REMEMBER) && limit == (acts && op == LIMIT)
      && remembered == history);
  if (word_waited) shake_a_full_word_waits: assert (full && steps == old_steps);
  if (word_left) shake_a_word_is_sent_once: assert (steps_filled == 3'd0 && steps == 64'd0);
  shake_reads_the_sums_while_defined: assert (sums_wanted == (searching || open && (op == KEY || op == ESTIMATE)));
  shake_sequencers_spare_the_evaluation: assert (!(busy && apply && eval_stage[2:0] != 3'd0));

  // For the induction.
  if (open) shake_holds_the_command: assert (control_op == op && control_data == operand
      && control_state == (!launched ? 3'd1 : lists ? 3'd2 : judges ? (probed ? 3'd4 : 3'd3)
                           : op == PERFT ? 3'd5 : op == WALK ? 3'd6 : searches ? 3'd7 : 3'd1)
      && (launched || !probed) && (op != READ || control_word == responses && responses <= 3'd4)
      && (op != SEARCH || control_word == responses && responses <= {2'd0, launched && searches && !busy}));
  shake_holds_the_idle_quiet: assert ((counting || !perft_act[6]) && (searching || !search_act[6]));
  shake_holds_the_steps: assert (steps_filled <= 3'd4 && (!full || open && launched && op == WALK));
  if (perft_state >= 3'd6 || walking) shake_holds_the_root: assert (!stale);
  shake_holds_one_evaluation: assert ($onehot0({scored, eval_stage})
      && (!eval_stage[0] || !open || op == EVALUATE) && (eval_stage[1:0] == 2'd0 || !busy)
      && (!eval_stage[2] || !busy || perft_state == 3'd1 || perft_state == 3'd6 || walk_state == 3'd1 || preparing));

  a_stalled_list: cover (waited && !rsp_last && op == LIST && responses == 3'd2);
  a_command_overtakes: cover (waited && rsp_last && open && op == MAKE && probed);
  a_move_is_made: cover (apply && op == MAKE && !busy);
  a_perft_is_stopped: cover (is_new && rsp_code == STOPPED && op == PERFT);
  a_walk_moves: cover (walking && apply);
  a_search_begins: cover (searching && history != 8'd0);
  an_evaluation_waits: cover (open && launched && op == EVALUATE && !scored);
end
