// Whoever drives the order, it and the rules work on one position: the one on the board, or while a
// leaf is there, its parent. What the order assumes of the rules follows from that.

wire control_orders = open && launched && (lists || judges);
wire at_a_leaf = perft_at_a_leaf || search_at_a_leaf;
wire ordering = control_orders || perft_moves || perft_peeks || walk_moves || search_moves
             || search_opens || at_a_leaf;
wire [276:0] ordered = at_a_leaf ? parent : position;

// The cycles that a list may need for its next response.
wire [2:0] to_go = (launched ? 3'd2 - {1'b0, order_steps} : 3'd2) + (ready ? 3'd0 : phase == SCAN ? 3'd2 : 3'd1);

always @* if (was_reset) begin
  shake_has_a_clock: assert (clocked && phase != 2'd3);
  if (!stale) rules_are_current: assert (
      phase == REACH ? scanned && scanned_on == position : phase == SCAN || findings_kept && found_on == position);
  if (ordering) begin
    state_of_the_order: assert (
        at_a_leaf || perft_peeks ? order_steps != 2'd0 : ready || order_steps == 2'd0 && !stale);
    order_has_the_position: assert (started && started_on == ordered);
    if (order_steps != 2'd0 || stale) order_has_the_findings: assert (findings_kept && found_on == started_on);
    if (order_steps != 2'd0) order_has_the_targets: assert (stepped_with == {targets, en_passant});
  end
  uses_the_order_in_turn: assert (!step || start || ordering && !at_a_leaf && (ready || perft_peeks));

  if (control_orders || is_new && lists) state_of_the_command: assert (steady && attended && least == {2'd0, lists && operand[16]}
      && last_move == (judges ? operand[15:0] : is_new && is_ok ? given : previous)
      && (!judges || order_steps == {1'b0, probed}));
  if (open && !launched) state_of_the_operand: assert (previous == operand[15:0] && silence == 3'd0 && !is_new);
  if (open && lists && launched && !is_new) state_of_the_list: assert ({1'b0, silence} + {1'b0, to_go} <= 4'd4);
  if (loading) state_of_the_loads: assert (marked && board_marks == marks);
end
