`default_nettype none

// On any board, from any move and under any stalls, the compact core finds exactly the legal moves
// that were asked for, once each and in order. One move stands for all of them.
//
// The `lemma_` assertions speak of one cycle's logic, whatever the registers hold. The `holds_` ones
// are the invariant, and the `claim_` ones follow from it.
module compact_order_proof #(
    parameter [0:0] CHESS960 = 1'b1
) (
    input wire        clk, step,
    input wire [15:0] junk
);
  `include "spec.vh"
  `include "chiptest_compact.vh"

  (* anyconst *) reg [276:0] board;
  (* anyconst *) reg [15:0] move, after;
  (* anyconst *) reg from_first, exact, captures_only;

  // ---- The specification ----

  wire [63:0] empty, ours, theirs, pawns, knights, bishops, rooks, queens, kings, prey, crossed, exposed;
  wire playable, check, legal, possible, safe, castles, special, well_formed;
  wire [2:0] mover, victim, after_mover, after_victim;
  wire [20:0] key, after_key;
  wire [5:0] source = move[5:0], target = move[11:6];
  wire black = board[276];

  spec_men u_men (
      .board_i(board), .empty_o(empty), .ours_o(ours), .theirs_o(theirs), .pawns_o(pawns),
      .knights_o(knights), .bishops_o(bishops), .rooks_o(rooks), .queens_o(queens),
      .kings_o(kings), .prey_o(prey));
  spec_move #(CHESS960) u_move (
      .board_i(board), .move_i(move), .playable_o(playable), .check_o(check), .legal_o(legal),
      .after_o(), .possible_o(possible), .safe_o(safe), .line_o(), .passes_o(), .castles_o(castles),
      .crossed_o(crossed));
  spec_place u_place (
      .board_i(board), .move_i(move), .mover_o(mover), .victim_o(victim), .special_o(special),
      .well_formed_o(well_formed), .key_o(key));
  spec_place u_after (
      .board_i(board), .move_i(after), .mover_o(after_mover), .victim_o(after_victim), .special_o(),
      .well_formed_o(), .key_o(after_key));
  // What they attack once a castling rook is lifted
  spec_attacks u_exposed (
      .black_i(!black), .pawns_i(theirs & pawns), .knights_i(theirs & knights),
      .bishops_i(theirs & bishops), .rooks_i(theirs & rooks), .queens_i(theirs & queens),
      .kings_i(theirs & kings), .empty_i(empty | 64'd1 << target), .attacked_o(exposed));

  wire resumes = !from_first && after != 16'd0;
  wire wanted = legal && well_formed && (!captures_only || victim != EMPTY)
             && (exact ? resumes && move == after : !resumes || key > after_key);

  function automatic [2:0] kind_on(input [5:0] square);
    kind_on = {board[{2'd2, square}], board[{2'd1, square}], board[{2'd0, square}]};
  endfunction

  // ---- The core ----

  reg started = 1'b0, any_given = 1'b0, given = 1'b0;
  wire found, done, found_playable, found_check;
  wire [22:0] offered;

  chiptest_compact_order #(.CHESS960(CHESS960)) dut (
      .clk_i(clk), .rst_i(1'b0), .start_i(!started), .step_i(step), .from_first_i(from_first),
      .after_i(any_given ? junk : after), .exact_i(exact), .captures_only_i(captures_only),
      .found_o(found), .move_o(offered), .done_o(done), .playable_o(found_playable),
      .check_o(found_check), .peek_i(junk[5:0]), .peeked_o(),
      .kind0_i(board[0+:64]), .kind1_i(board[64+:64]), .kind2_i(board[128+:64]),
      .ours_i(board[192+:64]), .filled_i(~empty), .state_i(board[276:256]));

  always @(posedge clk) begin
    started <= 1'b1;
    any_given <= started && (any_given || step && found);
    given <= started && (given || step && found && offered[15:0] == move);
  end

  (* hierconn *) wire [2:0] \dut.state_q , \dut.after_aggressor_q , \dut.least_kind ;
  (* hierconn *) wire [5:0] \dut.king_q , \dut.origin_q , \dut.next_target , \dut.least_source ;
  (* hierconn *) wire [63:0] \dut.sources_q , \dut.heard ;
  (* hierconn *) wire \dut.resuming_q , \dut.has_next ;
  wire [2:0] state = \dut.state_q , least_kind = \dut.least_kind ;
  wire [5:0] king_square = \dut.king_q , origin = \dut.origin_q ;
  wire [5:0] next = \dut.next_target , least = \dut.least_source ;
  wire [63:0] sources = \dut.sources_q , heard = \dut.heard ;
  wire resuming = \dut.resuming_q , has_next = \dut.has_next ;
  wire [5:0] at_source = offered[5:0], at_target = offered[11:6];
  wire [2:0] at_promotion = offered[14:12], at_mover = offered[18:16], at_victim = offered[21:19];
  wire at_special = offered[22], at_castling = at_special && at_victim == EMPTY;

  // For the stages to hide
  wire [100:0] registers = {state, king_square, origin, sources, offered[22:16], offered[14:0]};
  wire [79:0] picks = {has_next, next, least_kind, least, heard};
  wire [131:0] verdicts = {playable, check, safe, possible, crossed, exposed};

  // ---- Where the core stands, and the move ----

  wire listing = state >= LISTING_SEEK, serving = state >= LISTING_PICK, testing = state == LISTING_TEST;
  wire [63:0] king = kings & ours;
  wire knows_king = playable && king == 64'd1 << king_square;
  wire [63:0] beyond = ~64'd0 << at_target << (state != LISTING_KING && state != LISTING_SEEK);

  wire en_passant_square = empty[target] && board[275] && target == {black ? 3'd2 : 3'd5, board[274:272]}
                        && theirs[target^6'd8] && pawns[target^6'd8];
  wire is_target = at_victim == EMPTY ? empty[target] || ours[target] && (!king[source] || castles)
                 : prey[target] && kind_on(target) == at_victim || at_victim == PAWN && en_passant_square;
  wire target_is_special = (at_victim == EMPTY) != empty[target];
  wire fits = possible && victim == at_victim;
  // Any man that reaches the en passant square is tested, and then passed over.
  wire reaches = fits || at_victim != EMPTY && empty[target] && mover != PAWN;

  wire on_target = state >= LISTING_PROBE && at_target == target;
  wire on_move = on_target && testing && at_source == source;
  wire [5:0] king_after = mover == KING ? target : king_square;
  wire [63:0] walked = crossed & (source < origin ? ~(~64'd0 << origin)
                                : source > origin ? ~64'd1 << origin : 64'd0);

  wire [8:0] place = {~at_victim, at_target};
  wire [20:0] at_key = {place, at_mover, at_source, at_promotion == 3'd0 ? 3'd7 : ~at_promotion};
  wire is_pending = !serving || (testing && at_source == source ? at_promotion >= move[14:12]
                               : at_castling ? !testing : sources[source]);
  wire is_ahead = !done && (!listing || place < key[20:12] || place == key[20:12] && is_pending);

  always @* if (started) begin
    if (at_victim == KING) lemma_next_king: assert (has_next == |(king & beyond)
        && (!has_next || (king & beyond & ~(~64'd1 << next)) == 64'd1 << next));
    if (knows_king && at_victim <= QUEEN) lemma_next_target: assert (
        (!has_next || beyond[next] && (next != target || is_target))
        && (!fits || !beyond[target] || has_next && next <= target));
    if (sources != 64'd0) lemma_least: assert (sources[least] && least_kind == kind_on(least)
        && (!sources[source] || {least_kind, least} <= {mover, source}));
    if (state == LISTING_PROBE && at_victim <= QUEEN && origin == target && is_target && !ours[target])
      lemma_probe: assert (heard[source] ? reaches : !fits);
    if (state == LISTING_SEEK && knows_king && origin == king_square) lemma_check: assert (|heard == check);
    if (on_move && knows_king && fits && at_mover == mover && at_special == special) begin
      if (!castles && origin == king_after) lemma_test: assert (|heard == !safe);
      if (castles && crossed[origin]) lemma_test_walk: assert (|heard == exposed[origin]);
    end
    if (knows_king && castles) lemma_castling: assert (safe == ~|(crossed & exposed)
        && crossed == (~64'd0 << source ^ ~64'd0 << {source[5:3], target > source ? 3'd6 : 3'd2}
                      | 64'd1 << source | 64'd1 << {source[5:3], target > source ? 3'd6 : 3'd2}));
    lemma_shape: assert (playable == (king != 64'd0 && (king & king - 64'd1) == 64'd0)
        && (!possible || ours[source] && source != target && castles == ours[target]
                         && (!castles || king[source] && source[5:3] == target[5:3]))
        && (!castles || possible));

    holds_start: assert (state <= LISTING_TEST && (!given || any_given)
        && (done || listing || at_victim == KING && !any_given));
    if (state == LISTING_KING) holds_king: assert (at_target == 6'd0 && resuming == !from_first);
    if (state == LISTING_PLACE) holds_place: assert (
        resuming == resumes && \dut.after_aggressor_q == after_mover && found_playable == |king
        && (!found_playable || at_target == king_square
                               && (king & ~(~64'd1 << king_square)) == 64'd1 << king_square));
    if (listing) holds_listing: assert (knows_king && at_victim <= QUEEN
        && \dut.after_aggressor_q == after_mover
        && (serving || origin == (state == LISTING_SEEK ? king_square : at_target))
        && (state == LISTING_SEEK || !captures_only || at_victim != EMPTY));
    if (listing && resuming) holds_resuming: assert (
        resumes && !any_given && at_victim == after_victim && at_target >= after[11:6]);
    if (on_target) holds_target: assert (is_target && (!serving || at_special == target_is_special
        && (at_castling || !sources[source] || reaches)));
    if (state == LISTING_PICK) holds_pick: assert (at_castling || sources != 64'd0);
    if (testing) holds_test: assert (at_mover == kind_on(at_source)
        && (at_mover == PAWN && at_target[5:3] == {3{!black}} ? at_promotion >= 3'd1 && at_promotion <= 3'd4
                                                              : at_promotion == 3'd0)
        && (at_castling ? at_source == king_square
                        : !sources[source] || at_source == source
                          || {mover, source} > {at_mover, at_source}));
    if (on_move) holds_move: assert (
        reaches && (at_castling ? crossed[origin] && (walked & exposed) == 64'd0 : origin == king_after));
    holds_progress: assert (given ? !is_ahead : is_ahead || !wanted);
    if (listing && resumes && !resuming && is_ahead && well_formed) holds_after: assert (key > after_key);
    if (listing && exact && wanted && !given) holds_exact: assert (resuming && place == key[20:12]);
    if (done || listing) holds_status: assert (
        found_playable == playable && (!playable || state == LISTING_SEEK || found_check == check));

    if (found && offered[15:0] == move) claim_only_legal_moves_once: assert (
        wanted && !given && offered[22:16] == {special, victim, mover} && at_key == key);
    if (found && wanted && key < at_key) claim_in_order: assert (given);
    if (done && wanted) claim_none_is_left: assert (given);

    castling: cover (given && castles && source != 6'd4);
    en_passant_is_refused: cover (on_move && fits && special && !castles && !check && !found);
    a_promotion_follows: cover (given && resumes && !exact && move[11:0] == after[11:0]);
  end
endmodule

`default_nettype wire
