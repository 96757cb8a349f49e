// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// Takes one command at a time, runs it, and holds each response until it is taken.
//
// A command is registered as it is accepted, and acts from the next cycle. It changes the board in
// the cycle that it responds, so back-pressure delays a change and never repeats one.
module chiptest_control #(
    parameter [31:0] INFO = 32'd0,  // INFO's response, which also says which commands exist
    parameter [ 0:0] LEAD = 1'b1    // the other cores answer zero to all but the nodes
) (
    input  wire        clk_i,
    input  wire        rst_i,
    // The chip's ports
    input  wire        cmd_valid_i,
    output wire        cmd_ready_o,
    input  wire [ 4:0] cmd_op_i,
    input  wire [63:0] cmd_data_i,
    output reg         rsp_valid_o,
    input  wire        rsp_ready_i,
    output reg  [ 2:0] rsp_code_o,
    output reg         rsp_last_o,
    output reg  [63:0] rsp_data_o,
    // The datapath
    output wire [24:0] plan_o,
    output wire [ 8:0] act_o,
    output reg  [63:0] data_o,  // the command's operand
    output wire [ 4:0] load_o,
    input  wire [63:0] kind0_i, kind1_i, kind2_i, ours_i,
    input  wire [20:0] state_i,
    input  wire        ready_i,
    input  wire [ 4:0] status_i,
    input  wire        counted_i,
    input  wire [ 8:0] count_i,
    input  wire        found_i,
    input  wire [15:0] move_i,
    input  wire        final_i,
    input  wire [22:0] last_i,
    input  wire        last_is_legal_i,
    input  wire [63:0] nodes_i,
    output wire        sums_wanted_o,
    input  wire        summed_i,
    input  wire [15:0] lean_i,
    input  wire [63:0] key_i,
    input  wire        weights_cleared_i,
    output wire        set_weight_o,
    output reg         score_wanted_o,
    input  wire        scored_i,
    input  wire [15:0] score_i,
    // The other sequencers, of which one runs at a time
    output reg         perft_start_o,
    output reg         walk_start_o,
    output reg         search_start_o,
    input  wire        busy_i,
    input  wire        perft_stopped_i,
    input  wire        walk_stopped_i,
    input  wire        walk_full_i,
    input  wire [63:0] walk_steps_i,
    output wire        walk_take_o,
    input  wire        search_stopped_i,
    input  wire [31:0] finding_i,
    input  wire        may_search_i,
    input  wire        may_remember_i,
    output wire        executing_o,
    output wire        remember_o,
    output wire        limit_o
);
  `include "chiptest_defs.vh"
  `include "chiptest_request.vh"

  reg [2:0] state_q;
  reg [4:0] op_q;
  reg [2:0] word_q;  // READ's next word, or SEARCH's

  assign cmd_ready_o = state_q == CONTROL_IDLE;
  wire has_room = !rsp_valid_o || rsp_ready_i;

  // ---- The response that is due in this cycle, if any, and the change that goes with it ----

  reg due, last, moves, sets_weight, remembers, limits, start;
  reg [2:0] code;
  reg [4:0] loads;
  reg [63:0] data;

  always @* begin
    {due, last, code, data} = {2'b01, RSP_OK, 64'd0};
    {moves, sets_weight, remembers, limits, loads} = 9'd0;
    {start, perft_start_o, walk_start_o, search_start_o, score_wanted_o} = 5'd0;
    if (state_q == CONTROL_EXECUTE) begin
      if (op_q == OP_STATUS) begin
        due  = ready_i;
        data = {59'd0, status_i};
      end else if (op_q == OP_UNMAKE) begin
        {due, moves} = 2'b11;
      end else if (op_q == OP_MAKE || op_q == OP_LIST || op_q == OP_LEGAL || op_q == OP_NEXT) begin
        start = 1'b1;
      end else if (op_q == OP_EVALUATE && INFO[INFO_EVAL]) begin
        score_wanted_o = 1'b1;
        due  = scored_i;
        data = {48'd0, score_i};
      end else if (op_q == OP_PASS) begin
        due = ready_i;
        if (status_i[STATUS_CHECK] || status_i[STATUS_UNPLAYABLE]) code = RSP_ILLEGAL;
        else {moves, data} = {ready_i, 21'd0, state_i[19:0], 23'd0};
      end else if (op_q == OP_COUNT && INFO[INFO_COUNT]) begin
        due  = counted_i;
        data = {55'd0, count_i};
      end else if (op_q == OP_PERFT && INFO[INFO_PERFT]) begin
        perft_start_o = 1'b1;
      end else if (op_q >= OP_LOAD_KIND0 && op_q <= OP_LOAD_STATE) begin
        due   = 1'b1;
        loads = 5'd1 << op_q[2:0];
      end else if (op_q == OP_READ) begin
        last = word_q == READ_WORDS - 3'd1;
        due  = ready_i || !last;
        // An en passant right is read back only if it has a legal capture.
        data = last ? {43'd0, state_i & {1'b1, {4{status_i[STATUS_EN_PASSANT]}}, 16'hffff}}
             : word_q[1] ? (word_q[0] ? ours_i : kind2_i) : (word_q[0] ? kind1_i : kind0_i);
      end else if (op_q == OP_SET_WEIGHT && (INFO[INFO_EVAL] || INFO[INFO_SEARCH])) begin
        due = weights_cleared_i;
        if (data_o[WEIGHT_ADDRESS+:9] < WEIGHTS) sets_weight = weights_cleared_i;
        else code = RSP_ILLEGAL;
      end else if (op_q == OP_KEY && INFO[INFO_SEARCH]) begin
        due  = summed_i && ready_i;
        data = key_i;
      end else if (op_q == OP_ESTIMATE && INFO[INFO_SEARCH]) begin
        due  = summed_i;
        data = {48'd0, lean_i};
      end else if (op_q == OP_WALK && INFO[INFO_SEARCH]) begin
        walk_start_o = 1'b1;
      end else if (op_q == OP_SEARCH && INFO[INFO_SEARCH]) begin
        search_start_o = may_search_i;
        {due, code} = {!may_search_i, RSP_ILLEGAL};
      end else if (op_q == OP_REMEMBER && INFO[INFO_SEARCH]) begin
        {due, remembers} = {1'b1, may_remember_i};
        if (!may_remember_i) code = RSP_ILLEGAL;
      end else if (op_q == OP_LIMIT && INFO[INFO_SEARCH]) begin
        {due, limits} = 2'b11;
      end else if (op_q == OP_INFO) begin
        due  = 1'b1;
        data = {32'd0, INFO};
      end else begin
        due  = 1'b1;
        code = RSP_UNSUPPORTED;
      end
    end else if (state_q == CONTROL_STREAM) begin
      due  = ready_i && (found_i || final_i);
      last = final_i || op_q == OP_NEXT;
      if (found_i) data = {48'd0, move_i};
      else code = RSP_NO_MOVE;
    end else if (state_q == CONTROL_VERDICT) begin
      due = 1'b1;
      if (last_is_legal_i) {moves, data} = {op_q == OP_MAKE, 21'd0, state_i[19:0], last_i};
      else code = RSP_ILLEGAL;
    end else if (state_q == CONTROL_PERFT) begin
      due  = !busy_i;
      data = nodes_i;
      if (perft_stopped_i) code = RSP_STOPPED;
    end else if (state_q == CONTROL_WALK && INFO[INFO_SEARCH]) begin
      {due, last} = {walk_full_i || !busy_i, !walk_full_i};
      data = walk_steps_i;
      if (last && walk_stopped_i) code = RSP_STOPPED;
    end else if (state_q == CONTROL_SEARCH && INFO[INFO_SEARCH]) begin
      {due, last} = {!busy_i, word_q[0]};
      data = last ? nodes_i : {32'd0, finding_i};
      if (search_stopped_i) code = RSP_STOPPED;
    end
  end

  assign load_o = has_room ? loads : 5'd0;
  assign set_weight_o = has_room && sets_weight;
  assign executing_o = state_q == CONTROL_EXECUTE;
  assign remember_o = has_room && remembers;
  assign limit_o = has_room && limits;
  assign walk_take_o = has_room && walk_full_i;
  assign sums_wanted_o = INFO[INFO_SEARCH] && executing_o && (op_q == OP_KEY || op_q == OP_ESTIMATE);

  wire lists = op_q == OP_NEXT || op_q == OP_LIST;
  wire apply = has_room && moves;
  wire may_step = ready_i && (state_q == CONTROL_PROBE || state_q == CONTROL_STREAM);

  assign plan_o[PLAN_AFTER+:16] = start ? data_o[15:0] : 16'd0;
  assign plan_o[PLAN_LEAST_VICTIM+:3] = lists && data_o[LIST_CAPTURES_ONLY] ? KIND_PAWN : KIND_NONE;
  assign plan_o[PLAN_ORDERING] = may_step;
  assign plan_o[PLAN_BACK] = op_q == OP_UNMAKE;
  assign plan_o[PLAN_PASS] = op_q == OP_PASS;
  assign plan_o[PLAN_STACKED] = 1'b0;
  assign plan_o[PLAN_SCORED] = moves;
  assign plan_o[PLAN_BULK] = 1'b0;
  assign act_o[ACT_START] = start;
  assign act_o[ACT_STEP] = may_step && (state_q == CONTROL_PROBE || has_room);
  assign act_o[ACT_APPLY] = apply;
  assign act_o[ACT_RESCAN] = apply || |load_o;
  assign act_o[ACT_KEEP] = 1'b0;
  assign act_o[ACT_CLEAR] = 1'b0;
  assign act_o[ACT_COUNT] = 1'b0;
  assign act_o[ACT_PUSH] = 1'b0;
  assign act_o[ACT_PEEK] = 1'b0;

  always @(posedge clk_i) begin
    if (rst_i) begin
      state_q <= CONTROL_IDLE;
      op_q <= OP_INFO;
      data_o <= 64'd0;
      word_q <= 3'd0;
      rsp_valid_o <= 1'b0;
      rsp_code_o <= RSP_OK;
      rsp_last_o <= 1'b0;
      rsp_data_o <= 64'd0;
    end else begin
      if (cmd_ready_o && cmd_valid_i) begin
        state_q <= CONTROL_EXECUTE;
        op_q <= cmd_op_i;
        data_o <= cmd_data_i;
        word_q <= 3'd0;
      end
      if (start) state_q <= lists ? CONTROL_STREAM : CONTROL_PROBE;
      if (perft_start_o) state_q <= CONTROL_PERFT;
      if (walk_start_o) state_q <= CONTROL_WALK;
      if (search_start_o) state_q <= CONTROL_SEARCH;
      if (state_q == CONTROL_PROBE && ready_i) state_q <= CONTROL_VERDICT;

      if (has_room) rsp_valid_o <= due;
      if (has_room && due) begin
        rsp_code_o <= code;
        rsp_last_o <= last;
        rsp_data_o <= LEAD || state_q == CONTROL_PERFT || state_q == CONTROL_SEARCH && last
                    ? data : 64'd0;
        if (last) state_q <= CONTROL_IDLE;
        else if (state_q == CONTROL_EXECUTE || state_q == CONTROL_SEARCH) word_q <= word_q + 3'd1;
      end
    end
  end
endmodule

`default_nettype wire
