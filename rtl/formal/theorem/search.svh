// The search's states, against the stack, the rules and the order. Of a node, only its stage matters.

localparam [3:0] SEARCH_PREPARE = 1, SEARCH_SCAN = 2, SEARCH_REACH = 3, SEARCH_OPEN = 4;
localparam [3:0] SEARCH_MOVE = 5, SEARCH_EXIT = 8, SEARCH_RETURN = 9;
localparam [2:0] STAGE_PASS = 0, STAGE_HINT = 1, STAGE_CAPTURES = 2, STAGE_QUIETS = 4;
localparam NODE_BITS = 106, NODE_STAGE = 59;

(* tap = "u_tree.state_q" *) wire [3:0] search_state;
(* tap = "u_tree.stage_q" *) wire [2:0] stage;
(* tap = "u_tree.most_plies_i" *) wire [5:0] most_plies;
(* tap = "u_tree.leaf_q" *) wire search_leaf;
(* tap = "u_tree.fresh_q" *) wire search_fresh;
(* tap = "u_tree.holding_q" *) wire search_holding;
(* tap = "u_tree.drained_q" *) wire search_drained;
(* tap = "u_tree.again_q" *) wire search_again;
(* tap = "u_tree.parent_q" *) wire [NODE_BITS-1:0] parent_node;
(* word_of = "u_tree.nodes", at = "any_ply" *) wire [NODE_BITS-1:0] node;

wire [2:0] node_stage = node[NODE_STAGE+:3];
wire search_moves = search_state == SEARCH_MOVE;
wire search_opens = search_state == SEARCH_OPEN && !search_leaf;
// The node may still be taken back at once, with its parent's order waiting.
wire search_at_a_leaf = (search_state == SEARCH_SCAN || search_state == SEARCH_REACH) && ply != 6'd0
                     || search_state == SEARCH_OPEN && search_leaf;
wire lists_its_moves = stage == STAGE_CAPTURES || stage == STAGE_QUIETS;
wire tries_its_hint_again = search_again && stage == STAGE_HINT;

always @* if (was_reset && searching) begin
  state_of_the_search: assert (ply <= most_plies && (
      search_state == SEARCH_PREPARE ? ply == 6'd0
    : search_state == SEARCH_SCAN ? phase == SCAN && !stale
    : search_state == SEARCH_REACH ? phase == REACH && !stale && settled
    : search_state == SEARCH_OPEN ? phase == READY && settled && (search_leaf ? ply != 6'd0 : !stale && order_steps == 2'd0)
    : search_moves ? ply < most_plies
    : search_state == SEARCH_EXIT ? settled
    : search_state == SEARCH_RETURN ? ply < most_plies && popped && !stale
    : 1'b1));

  if (on_the_stack) node_passed_or_moved: assert (node_stage == STAGE_PASS || stacked[15:0] != 16'd0);
  if (on_top && settled) node_shows_its_parent: assert (parent_node[NODE_STAGE+:3] == node_stage);
  if (on_top && search_at_a_leaf) node_keeps_its_stage: assert (stage == node_stage);
  if (search_at_a_leaf && settled) leaf_pops_its_stage: assert (parent_node[NODE_STAGE+:3] == stage);
  if (search_state == SEARCH_RETURN) node_returns_with_a_move: assert (stage == STAGE_PASS || top[15:0] != 16'd0);

  if (search_moves || search_at_a_leaf) begin
    state_of_its_order: assert ((!search_fresh || order_steps == 2'd0 && !search_holding)
        && (search_moves || !search_fresh && !search_again)
        && (!search_holding || lists_its_moves || stage == STAGE_PASS || order_steps == 2'd1)
        && (!search_again || stage > STAGE_HINT || search_holding || search_fresh && !search_drained)
        && (!tries_its_hint_again || steady && least == EMPTY));
    // The quiet stage passes over the word that a start from the top leaves, which has no victim's code.
    if (lists_its_moves && (search_holding || search_again && search_fresh) || tries_its_hint_again)
      holds_for_the_search: assert (last_is_vouched || stage == STAGE_QUIETS && last[21:19] > QUEEN);
  end
end
