`default_nettype none

// The theorem. The chip has its default parameters, is reset in the first cycle, and is then given
// any commands, stalls, stops and resets. Nothing is assumed. One board and one move stand for all.
//
// This file is all that must be read to trust it, with spec_*.sv: theorem/ only helps the solver.
module theorem (
    input wire clk, reset, cmd_valid, rsp_ready, stop,
    input wire [4:0] cmd_op,
    input wire [63:0] cmd_data,
    (* for_all *) input wire [276:0] board,
    (* for_all *) input wire [15:0] move,
    (* for_all *) input wire [5:0] any_ply
);
  `include "spec.vh"
  `include "spec_commands.vh"

  reg was_reset = 1'b0;
  wire rst = reset || !was_reset;

  wire cmd_ready, rsp_valid, rsp_last;
  wire [2:0] rsp_code;
  wire [63:0] rsp_data, nodes;
  chiptest dut (
      .clk_i(clk), .rst_i(rst), .cmd_valid_i(cmd_valid), .cmd_ready_o(cmd_ready),
      .cmd_op_i(cmd_op), .cmd_data_i(cmd_data), .rsp_valid_o(rsp_valid), .rsp_ready_i(rsp_ready),
      .rsp_code_o(rsp_code), .rsp_last_o(rsp_last), .rsp_data_o(rsp_data),
      .stop_i(stop), .nodes_o(nodes));

  // The position is the one inner signal here. READ gives it, and the claims say how it changes.
  (* tap = "u_board.kind0_o" *) wire [63:0] kind0;
  (* tap = "u_board.kind1_o" *) wire [63:0] kind1;
  (* tap = "u_board.kind2_o" *) wire [63:0] kind2;
  (* tap = "u_board.ours_o" *) wire [63:0] ours;
  (* tap = "u_board.state_o" *) wire [20:0] state;
  wire [276:0] position = {state, ours, kind2, kind1, kind0};

  // ---- The command in hand, as the ports show it ----

  reg just_reset, waited, was_open, was_loading;
  reg [2:0] silence;     // cycles in which it could have answered, and has not
  reg [4:0] op;
  reg [15:0] previous;   // the move that a list goes on from: the operand's, then the last given
  reg [63:0] operand, loaded_ours;
  reg [276:0] asked_on;  // the position when it was taken, or in the last cycle if there is none

  wire [67:0] response = {rsp_code, rsp_last, rsp_data};
  wire [15:0] given = rsp_data[15:0];
  wire taken = cmd_valid && cmd_ready, room = !rsp_valid || rsp_ready;
  wire is_new = rsp_valid && !waited, is_ok = rsp_code == OK;
  wire open = was_open && !(is_new && rsp_last);
  wire lists = op == NEXT || op == LIST, judges = op == LEGAL || op == MAKE;
  wire loads = op >= LOAD_KIND0 && op <= LOAD_STATE;

  // The words may be loaded in any order, so LOAD_OURS lasts until a command that is no load.
  wire loading = is_new && op == LOAD_OURS || was_loading && (loads || !was_open);
  wire [63:0] marks = is_new && op == LOAD_OURS ? operand : loaded_ours;

  always @(posedge clk) begin
    {was_reset, just_reset} <= {1'b1, rst};
    {waited, was_open, was_loading} <= rst ? 3'd0 : {!room, open || taken, loading};
    loaded_ours <= marks;
    silence <= taken ? 3'd0 : (is_new ? 3'd0 : silence) + {2'd0, room};
    if (!open) asked_on <= position;
    if (taken) {op, operand, previous} <= {cmd_op, cmd_data, cmd_data[15:0]};
    else if (is_new && is_ok) previous <= given;
  end

  // ---- What the rules say of the board and the move ----

  wire allowed, legal, captures;
  wire [20:0] key, previous_key, given_key;
  wire [42:0] undo;
  wire [276:0] after;
  spec_play u_play (
      .board_i(board), .move_i(move), .possible_o(), .allowed_o(allowed), .legal_o(legal),
      .captures_o(captures), .key_o(key), .undo_o(undo), .after_o(after));
  spec_place u_previous (
      .board_i(board), .move_i(previous), .mover_o(), .victim_o(), .special_o(), .well_formed_o(),
      .key_o(previous_key));
  spec_place u_given (
      .board_i(board), .move_i(given), .mover_o(), .victim_o(), .special_o(), .well_formed_o(),
      .key_o(given_key));

  wire tidy = board == tidied(board);
  wire passes = move == 16'd0;
  wire due = legal && (captures || !operand[16]) && (previous == 16'd0 || key > previous_key);

  // ---- The claims ----

  wire answers_for_the_board = is_new && asked_on == board;
  wire plays = is_ok && (op == MAKE && operand[15:0] == move || op == PASS && passes);
  wire takes_back = op == UNMAKE && tidy && (legal || passes) && operand[42:0] == undo;
  wire may_change = is_new && (loads || op == UNMAKE || is_ok && (op == MAKE || op == PASS));

  always @* if (was_reset) begin
    // So the responses of LIST are the legal moves that follow its operand, each once and in order,
    // and that of NEXT is the first of them.
    if (is_new && lists) list_gives_a_move_or_ends: assert (
        is_ok ? rsp_data[63:16] == 48'd0 && (rsp_last || op == LIST) : response == {NO_MOVE, 1'b1, 64'd0});
    if (answers_for_the_board && lists) begin
      if (is_ok && given == move) list_gives_only_legal_moves_in_order: assert (due);
      if (due) list_skips_none: assert (is_ok && given_key <= key);
      if (due && op == LIST && rsp_last) list_ends_with_the_last: assert (given == move);
    end
    if (open && lists && !is_new) list_goes_on: assert (silence <= 3'd4);

    if (answers_for_the_board && judges && operand[15:0] == move) move_is_judged: assert (
        response == (legal ? {OK, 1'b1, 21'd0, undo} : {ILLEGAL, 1'b1, 64'd0}));
    if (answers_for_the_board && plays) move_is_played: assert (position == after && rsp_data == {21'd0, undo});
    if (is_new && takes_back && asked_on == after) move_is_taken_back: assert (position == board);

    if (just_reset) position_is_reset: assert (position == START_POSITION);
    if (is_new && loads) position_is_loaded: assert ({state, kind2, kind1, kind0} == {
        op == LOAD_STATE ? operand[20:0] : asked_on[256+:21], op == LOAD_KIND2 ? operand : asked_on[128+:64],
        op == LOAD_KIND1 ? operand : asked_on[64+:64], op == LOAD_KIND0 ? operand : asked_on[0+:64]}
        && (op != LOAD_STATE || ours == asked_on[192+:64]));
    if (loading) position_marks_our_men: assert (ours == (marks & (kind0 | kind1 | kind2)));
    // After PERFT, WALK and SEARCH too, whether they ended or were stopped.
    if (!open && !just_reset && !may_change) position_is_restored: assert (position == asked_on);
  end

`ifdef JOINED
  `include "theorem/taps.svh"
  `include "theorem/handshake.svh"
  `include "theorem/lemmas.svh"
  `include "theorem/stack.svh"
  `include "theorem/perft.svh"
  `include "theorem/walk.svh"
  `include "theorem/search.svh"
  `include "theorem/joins.svh"
`else
  `include "theorem/covers.svh"
`endif
endmodule

`default_nettype wire
