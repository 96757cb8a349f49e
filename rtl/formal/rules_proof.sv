`default_nettype none

// On any board, and from any state before a rescan, the rules allow exactly the legal moves.
// One move, from any source to any target, stands for all of them.
//
// The proof goes through `verdict`, which judges the move from SCAN's findings alone. The `safe_`
// lemmas show that it agrees with playing the move; the rest that the chip follows it.
module rules_proof #(
    parameter [0:0] CHESS960 = 1'b1
) (
    input wire       clk,
    input wire [7:0] idle_probe
);
  `include "spec.vh"

  (* anyconst *) reg [276:0] board;
  (* anyconst *) reg [5:0] source, target, king_square;
  (* anyconst *) reg captures;

  reg [1:0] cycle = 0;  // rescan, SCAN, REACH, READY
  always @(posedge clk) cycle <= cycle + 2'd1;

  wire [63:0] empty, ours, theirs, pawns, knights, bishops, rooks, queens, kings, prey;
  spec_men u_men (
      .board_i(board), .empty_o(empty), .ours_o(ours), .theirs_o(theirs), .pawns_o(pawns),
      .knights_o(knights), .bishops_o(bishops), .rooks_o(rooks), .queens_o(queens),
      .kings_o(kings), .prey_o(prey));

  wire playable, check, legal, possible, safe, passes, castles, shaped_special;
  wire [2:0] mover, victim;
  wire [7:0] line;
  wire [63:0] crossed;
  spec_move #(CHESS960) u_move (
      .board_i(board), .move_i({4'd0, target, source}), .playable_o(playable), .check_o(check),
      .legal_o(legal), .after_o(), .possible_o(possible), .safe_o(safe), .line_o(line),
      .passes_o(passes), .castles_o(castles), .crossed_o(crossed));
  spec_place u_place (
      .board_i(board), .move_i({4'd0, target, source}), .mover_o(mover), .victim_o(victim),
      .special_o(shaped_special), .well_formed_o(), .key_o());

  wire [7:0] probe = cycle == 3 ? {1'b1, captures, target} : idle_probe;
  wire special, counted, king_moves;
  wire [1:0] phase;
  wire [4:0] status;
  wire [63:0] targets, en_passant, sources, guarded;
  chiptest_rules #(.COUNT(1'b1), .CHESS960(CHESS960)) dut (
      .clk_i(clk), .rst_i(1'b0), .rescan_i(cycle == 0), .count_only_i(1'b0),
      .state_i(board[276:256]), .kind0_i(board[0+:64]), .kind1_i(board[64+:64]), .kind2_i(board[128+:64]),
      .ours_i(board[192+:64]),
      .phase_o(phase), .status_o(status), .targets_o(targets), .en_passant_o(en_passant),
      .counted_o(counted), .count_o(), .king_moves_o(king_moves), .guarded_o(guarded),
      .probing_i(probe[7]), .target_i(probe[5:0]), .captures_i(probe[6]),
      .sources_o(sources), .special_o(special));

  // ---- The verdict ----

  (* hierconn *) wire \dut.playable , \dut.check ;
  (* hierconn *) wire [63:0] \dut.danger , \dut.answers , \dut.passed_pawn ,
      \dut.held_file , \dut.held_rank , \dut.held_diag , \dut.held_anti ;
  wire found_playable = \dut.playable , found_check = \dut.check ;
  wire [63:0] danger = \dut.danger , answering = \dut.answers , passed_pawn = \dut.passed_pawn ;
  wire [63:0] held_file = \dut.held_file , held_rank = \dut.held_rank ;
  wire [63:0] held_diag = \dut.held_diag , held_anti = \dut.held_anti ;
  wire [449:0] findings = {found_playable, found_check, danger, answering, passed_pawn,
                           held_file, held_rank, held_diag, held_anti};

  wire black = board[276];
  wire [63:0] from = 64'd1 << source, to = 64'd1 << target, king = kings & ours;
  wire [63:0] passed = 64'd1 << {black ? 3'd3 : 3'd4, board[274:272]};
  wire is_king = |(from & king);

  wire [3:0] axis = line[3:0] | line[7:4];
  wire [3:0] held = {|(from & held_anti), |(from & held_rank), |(from & held_diag), |(from & held_file)};
  wire free = axis == 4'd0 ? !held[0] && !held[2] : (axis & held) == 4'd0;
  wire answers = |(to & answering) || passes && |(passed & answering);
  wire verdict = castles ? ~|(crossed & danger) && ~|(to & held_file)
               : is_king ? ~|(to & danger)
               : free && answers && (!passes || |(passed & passed_pawn));
  wire allowed = playable && possible && verdict;

  // ---- What the adder is given: see count_proof ----

  (* hierconn *) wire [63:0] \dut.u_count.n_i , \dut.u_count.ne_i , \dut.u_count.e_i ,
      \dut.u_count.se_i , \dut.u_count.s_i , \dut.u_count.sw_i , \dut.u_count.w_i , \dut.u_count.nw_i ,
      \dut.u_count.pushes_i , \dut.u_count.diag_captures_i , \dut.u_count.anti_captures_i ,
      \dut.u_count.knights_i , \dut.u_count.allowed_i , \dut.u_count.king_targets_i ,
      \dut.en_passant , \dut.diag_threats , \dut.anti_threats ;
  (* hierconn *) wire [7:0] \dut.castling ;
  (* hierconn *) wire [3:0] \dut.u_count.specials_i ;
  wire one_arrival, no_stray_arrival;
  rules_arrivals u_arrivals (
      .black_i(black), .empty_i(empty), .king_i(king), .from_i(from), .to_i(to), .mover_i(mover),
      .playable_i(playable), .line_i(line), .legal_i(allowed),
      .slides_i({\dut.u_count.nw_i , \dut.u_count.w_i , \dut.u_count.sw_i , \dut.u_count.s_i ,
                 \dut.u_count.se_i , \dut.u_count.e_i , \dut.u_count.ne_i , \dut.u_count.n_i }),
      .pushes_i(\dut.u_count.pushes_i ), .diag_captures_i(\dut.u_count.diag_captures_i ),
      .anti_captures_i(\dut.u_count.anti_captures_i ), .knights_i(\dut.u_count.knights_i ),
      .landings_i(\dut.u_count.allowed_i ), .steps_i(\dut.u_count.king_targets_i ),
      .specials_i(\dut.u_count.specials_i ), .castling_i(\dut.castling ),
      .diag_passes_i(\dut.diag_threats & \dut.en_passant ), .anti_passes_i(\dut.anti_threats & \dut.en_passant ),
      .exact_o(one_arrival), .no_stray_o(no_stray_arrival));

  reg arrives_once, none_strays, king_could_move;
  always @(posedge clk)
    {arrives_once, none_strays, king_could_move} <= {one_arrival, no_stray_arrival, king_moves};

  // ---- The claims ----

  wire given = |(from & sources);
  wire fair_probe = captures || ~|(to & prey);  // order_proof shows that every probe is
  wire is_target = |(to & (captures ? targets & theirs | en_passant : targets & ~theirs));
  wire its_probe = captures == (victim != EMPTY);
  wire stuck = playable && (targets | en_passant) == 64'd0;
  wire tried = playable && possible;

  always @* if (cycle == 3) begin
    // This only names the king's square, for the split into cases.
    assume (!playable || king == 64'd1 << king_square);

    scan_playable: assert (found_playable == playable);
    scan_passed_pawn: assert ((passed_pawn & ~(board[275] ? passed & theirs & pawns : 64'd0)) == 0);
    scan_permits_nothing: assert (playable || answering == 64'd0);
    scan_check: assert (!playable || found_check == check);

    if (tried && !is_king && !passes && !castles) safe_man: assert (safe == verdict);
    if (tried && !is_king && passes && !castles) safe_en_passant: assert (safe == verdict);
    if (tried && is_king && !castles) safe_king: assert (safe == verdict);
    if (tried && castles) safe_castling: assert (safe == verdict);

    follows_verdict: assert (!fair_probe || given == (allowed && its_probe));
    count_each_move_once: assert (arrives_once);
    count_nothing_else: assert (none_strays);

    target_has_a_source: assert (!fair_probe || is_target == |sources);
    target_is_open: assert ((targets & theirs & ~prey | en_passant & ~empty) == 64'd0);
    target_of_ours_is_a_home_rook: assert ((targets & ours & ~(rooks & 64'hff00_0000_0000_00ff)) == 64'd0);
    probe_gives_our_men: assert ((sources & ~(ours & (pawns | knights | bishops | rooks | queens | kings))) == 0);
    probe_marks_special: assert (!fair_probe || !given || special == shaped_special);

    exactly_the_legal_moves: assert (!fair_probe || given == (legal && its_probe));
    the_status: assert (phase == 2'd2 && !counted
        && status == {!playable, |en_passant, stuck && !check, stuck && check, check});
    // What the search reads: a sign in REACH that this is no stalemate, and the guarded squares.
    the_early_findings: assert ((!king_could_move || targets != 64'd0) && guarded == danger);

    a_pinned_man_moves: cover (given && !is_king && held != 4'd0);
    en_passant_bares_the_king: cover (tried && passes && !check && held == 4'd0 && !legal);
    castling: cover (given && castles && black && fair_probe);
    mate: cover (status[1]);
    stalemate: cover (status[2]);
  end
endmodule

`default_nettype wire
