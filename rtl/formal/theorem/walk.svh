// The walk's states, against the stack and the order.

localparam [2:0] WALK_REPORT = 2, WALK_MOVE = 3, WALK_RETURN = 4;
(* tap = "u_walk.holding_q" *) wire walk_holding;

wire [5:0] walk_depth = {1'b0, operand[4:0]};
wire walk_moves = walk_state == WALK_MOVE;

always @* if (was_reset && walking) begin
  state_of_the_walk: assert (
      walk_state == WALK_REPORT ? ply != 6'd0 && ply <= walk_depth
    : walk_state == WALK_RETURN ? ply != 6'd0 && ply <= walk_depth && settled
    : ply < walk_depth);
  if (walk_moves && walk_holding) holds_for_the_walk: assert (last_is_vouched);
end
