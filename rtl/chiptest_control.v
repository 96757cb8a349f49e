`default_nettype none

// Takes one command at a time, runs it, and holds each response until it is taken.
//
// A command is registered as it is accepted, and acts from the next cycle. It changes the board in
// the cycle that it responds, so back-pressure delays a change and never repeats one.
module chiptest_control #(
    parameter [31:0] INFO = 32'd0,  // INFO's response, which also says which commands exist
    parameter [ 0:0] LEAD = 1'b1    // the other cores answer zero to all but PERFT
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
    // The command in hand
    output reg  [63:0] data_o,
    // The board
    output wire [ 4:0] load_o,
    output wire        apply_o,
    output wire        pass_o,
    output wire        unmake_o,
    input  wire [63:0] kind0_i, kind1_i, kind2_i, ours_i,
    input  wire [20:0] state_i,
    // The rules
    input  wire        ready_i,
    input  wire [ 4:0] status_i,
    input  wire        counted_i,
    input  wire [ 8:0] count_i,
    // The order
    output wire        start_o,
    output wire        captures_only_o,
    output wire        step_o,
    input  wire        found_i,
    // Coverage waiver (move_i[15:15]): no promotion's code is over 4.
    input  wire [15:0] move_i,
    input  wire        final_i,
    input  wire [22:0] last_i,
    input  wire        last_is_legal_i,
    // Perft
    output wire        perft_start_o,
    input  wire        perft_busy_i,
    input  wire        perft_stopped_i,
    // Coverage waiver (perft_nodes_i[63:16]): a walk to these counts is too long for a regression.
    input  wire [63:0] perft_nodes_i,
    // The evaluation
    input  wire        weights_cleared_i,
    output wire        set_weight_o,
    output wire        score_wanted_o,
    input  wire        scored_i,
    input  wire [15:0] score_i
);
  `include "chiptest_defs.vh"

  reg [2:0] state_q;
  reg [4:0] op_q;
  reg [2:0] word_q;  // READ's next word

  assign cmd_ready_o = state_q == CONTROL_IDLE;
  wire executing = state_q == CONTROL_EXECUTE;
  wire has_room = !rsp_valid_o || rsp_ready_i;

  wire lists = op_q == OP_NEXT || op_q == OP_LIST;
  wire judges = op_q == OP_LEGAL || op_q == OP_MAKE;
  wire loads = op_q >= OP_LOAD_KIND0 && op_q <= OP_LOAD_STATE;
  wire weight_exists = data_o[WEIGHT_ADDRESS+:9] < WEIGHTS;
  wire may_pass = !status_i[STATUS_CHECK] && !status_i[STATUS_UNPLAYABLE];

  // ---- The response that is due in this cycle, if any ----

  // An en passant right is read back only if it has a legal capture.
  wire [20:0] state_word = state_i & {1'b1, {4{status_i[STATUS_EN_PASSANT]}}, 16'hffff};

  reg due, last;
  reg [2:0] code;
  reg [63:0] data;

  always @* begin
    due  = 1'b0;
    last = 1'b1;
    code = RSP_OK;
    data = 64'd0;
    case (state_q)
      CONTROL_EXECUTE:
      if (op_q == OP_INFO) begin
        due  = 1'b1;
        data = {32'd0, INFO};
      end else if (op_q == OP_STATUS) begin
        due  = ready_i;
        data = {59'd0, status_i};
      end else if (op_q == OP_COUNT && INFO[INFO_COUNT]) begin
        due  = counted_i;
        data = {55'd0, count_i};
      end else if (op_q == OP_PASS) begin
        due = ready_i;
        if (may_pass) data = {21'd0, state_i[19:0], 23'd0};
        else code = RSP_ILLEGAL;
      end else if (op_q == OP_READ) begin
        last = word_q == READ_WORDS - 3'd1;
        due  = ready_i || !last;
        data = last ? {43'd0, state_word}
             : word_q[1] ? (word_q[0] ? ours_i : kind2_i) : (word_q[0] ? kind1_i : kind0_i);
      end else if (op_q == OP_SET_WEIGHT && INFO[INFO_EVAL]) begin
        due = weights_cleared_i;
        if (!weight_exists) code = RSP_ILLEGAL;
      end else if (op_q == OP_EVALUATE && INFO[INFO_EVAL]) begin
        due  = scored_i;
        data = {48'd0, score_i};
      end else if (loads || op_q == OP_UNMAKE) begin
        due = 1'b1;
      end else if (!start_o && !perft_start_o) begin
        due  = 1'b1;
        code = RSP_UNSUPPORTED;
      end
      CONTROL_STREAM: begin
        due  = ready_i && (found_i || final_i);
        last = final_i || op_q == OP_NEXT;
        if (found_i) data = {48'd0, move_i};
        else code = RSP_NO_MOVE;
      end
      CONTROL_JUDGE: begin
        due = 1'b1;
        if (last_is_legal_i) data = {21'd0, state_i[19:0], last_i};
        else code = RSP_ILLEGAL;
      end
      CONTROL_PERFT: begin
        due  = !perft_busy_i;
        data = perft_nodes_i;
        if (perft_stopped_i) code = RSP_STOPPED;
      end
      default: ;
    endcase
  end

  // ---- What the command does ----

  wire acts = executing && has_room;
  assign load_o = acts && loads ? 5'd1 << op_q[2:0] : 5'd0;
  assign unmake_o = op_q == OP_UNMAKE;
  assign pass_o = op_q == OP_PASS;
  assign apply_o = acts && (unmake_o || pass_o && ready_i && may_pass)
                || has_room && state_q == CONTROL_JUDGE && op_q == OP_MAKE && last_is_legal_i;

  assign start_o = executing && (lists || judges);
  assign captures_only_o = lists && data_o[LIST_CAPTURES_ONLY];
  assign step_o = ready_i && (state_q == CONTROL_PROBE || state_q == CONTROL_STREAM && has_room);
  assign perft_start_o = executing && op_q == OP_PERFT && INFO[INFO_PERFT];
  assign set_weight_o = acts && op_q == OP_SET_WEIGHT && weights_cleared_i && weight_exists;
  assign score_wanted_o = executing && op_q == OP_EVALUATE;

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
      if (start_o) state_q <= lists ? CONTROL_STREAM : CONTROL_PROBE;
      if (perft_start_o) state_q <= CONTROL_PERFT;
      if (state_q == CONTROL_PROBE && ready_i) state_q <= CONTROL_JUDGE;

      if (has_room) rsp_valid_o <= due;
      if (has_room && due) begin
        rsp_code_o <= code;
        rsp_last_o <= last;
        rsp_data_o <= LEAD || state_q == CONTROL_PERFT ? data : 64'd0;
        if (last) state_q <= CONTROL_IDLE;
        else if (executing) word_q <= word_q + 3'd1;
      end
    end
  end
endmodule

`default_nettype wire
