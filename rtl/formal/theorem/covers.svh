// Each claim's condition is met in theorem_traces, on the whole chip.

reg board_has_moved;
always @(posedge clk) board_has_moved <= open && (board_has_moved || position != asked_on);
wire restores = is_new && rsp_last && board_has_moved && position == asked_on;

always @* if (was_reset) begin
  if (answers_for_the_board && op == LIST && due) begin
    lists_the_move: cover (is_ok && given == move && undo[22]);
    lists_an_earlier_move: cover (given_key < key);
  end
  lists_a_last_move: cover (is_new && op == LIST && is_ok && rsp_last && previous != 16'd0);
  judges_the_move: cover (answers_for_the_board && judges && operand[15:0] == move && legal);
  plays_the_move: cover (answers_for_the_board && plays);
  takes_the_move_back: cover (is_new && takes_back && asked_on == after);
  loads_a_position: cover (is_new && loads && loading && position == board);
  perft_restores: cover (restores && op == PERFT);
  walk_restores: cover (restores && op == WALK);
  search_restores: cover (restores && op == SEARCH);
end
