// Each word of the undo stack is that of a legal move or a pass, from the position of its ply to the
// next ply's. So a pop restores the position, at any depth.

(* word_of = "u_stack.words", at = "any_ply" *) wire [42:0] stacked;

reg [276:0] positions[0:63];  // before each ply's move
reg pushed, popped;
wire [5:0] top_ply = ply - 6'd1, next_ply = any_ply + 6'd1;
wire [276:0] parent = positions[top_ply];
wire settled = !pushed && !popped;
wire on_the_stack = any_ply < ply, on_top = on_the_stack && any_ply == top_ply;

// For the instances in theorem.toml.
reg [5:0] old_top_ply;
reg [15:0] old_top_move;
reg [276:0] old_parent;

always @(posedge clk) begin
  if (push) positions[ply] <= position;
  {pushed, popped} <= rst ? 2'b00 : {push, pop};
  {old_top_ply, old_top_move, old_parent} <= {top_ply, top[15:0], parent};
end

always @* if (was_reset) begin
  uses_the_stack_in_range: assert ((!push || ply != 6'd63) && (!pop || ply != 6'd0 && settled) && (busy || ply == 6'd0));
  uses_the_stack_for_each_change: assert ({push, pop} == {busy && apply && !unmake, busy && apply && unmake});
  uses_the_stack_word: assert (!pop || change == top && load == 5'd0);
  if (push && position == board && change[15:0] == move)
    pushes_a_legal_move: assert ((legal || passes) && change[22:0] == undo[22:0]);

  if (on_top && settled) stack_shows_its_top: assert (top == stacked);
  if (popped) pop_restores_the_position: assert (position == old_parent);
  if (popped && position == board && top[15:0] == move) pop_leaves_its_move: assert (legal || passes);
  if (on_the_stack && positions[any_ply] == board && stacked[15:0] == move) stack_holds_the_line: assert (
      tidy && (legal || passes) && stacked == undo && (on_top ? position : positions[next_ply]) == after);
  if (open) root_is_kept: assert ((ply == 6'd0 ? position : positions[0]) == asked_on);
end
