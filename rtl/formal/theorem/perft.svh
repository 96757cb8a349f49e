// Perft's states, against the stack, the rules and the order. It plays just the plies that it was asked to.

localparam [2:0] PERFT_ENTER = 1, PERFT_MOVE = 2, PERFT_LEAF = 3, PERFT_RETURN = 4, PERFT_RESUME = 5;
(* tap = "u_perft.holding_q" *) wire perft_holding;

wire [5:0] played = operand[4:0] == 5'd0 ? 6'd0 : {1'b0, operand[4:0]} - {5'd0, !operand[8]};
wire perft_moves = perft_state == PERFT_MOVE;
// A leaf is made on the board only if it is a child of the root.
wire perft_at_a_leaf = perft_state == PERFT_LEAF && played == 6'd1;
wire perft_peeks = perft_state == PERFT_LEAF && played != 6'd1;
wire above_the_leaves = ply != 6'd0 && ply + 6'd1 == played && ply < played;
wire perft_starts = perft_state == PERFT_ENTER || perft_state == PERFT_RESUME;

always @* if (was_reset && counting) begin
  state_of_perft: assert (
      perft_at_a_leaf ? ply == 6'd1 && phase != READY && (phase == SCAN || settled)
    : perft_peeks ? above_the_leaves && phase != READY
    : perft_state == PERFT_RETURN ? ply < played && ply != 6'd0 && settled
    : perft_moves ? ply < played
    : perft_starts ? ply < played && !stale
    : ply == 6'd0);
  if ((perft_moves || perft_state == PERFT_LEAF) && perft_holding) holds_for_perft: assert (last_is_vouched);
end

always @* if (was_reset && aside) state_of_the_view: assert (
    stale && above_the_leaves && (perft_peeks || perft_moves || perft_state == PERFT_RETURN));
