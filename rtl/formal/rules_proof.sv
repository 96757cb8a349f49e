`default_nettype none

// Whatever they are asked, in any cycle: while the rules keep their findings of a board, a probe
// gives exactly the legal moves. One board and one move stand for all.
//
// The proof goes through `verdict`, which judges the move from SCAN's findings alone. The `safe_`
// lemmas show that it agrees with playing the move; the rest that the chip follows it.
module rules_proof #(
    parameter [0:0] CHESS960 = 1'b1
) (
    input wire clk, rst, rescan, count_only, probing, captures,
    input wire [5:0] probe_target,
    input wire [276:0] view,  // it may mark empty squares as ours
    (* for_all *) input wire [276:0] board,
    (* for_all *) input wire [15:0] move,
    output reg clocked,
    // The position that SCAN saw in the last cycle, and the one whose findings are kept
    output reg scanned, found,
    output reg [276:0] scanned_on, found_on
);
  `include "spec.vh"

  wire [5:0] source = move[5:0], target = move[11:6];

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

  // Both choices are the view. Given that it shows the board, the solver sees only the board.
  wire [276:0] position = tidied(view);
  wire shown = position == board;
  wire [276:0] seen = shown ? {board[276:256], ours | empty & view[192+:64], board[191:0]} : view;

  wire special, counted, king_moves;
  wire [1:0] phase;
  wire [4:0] status;
  wire [63:0] targets, en_passant, sources, guarded;
  chiptest_rules #(.COUNT(1'b1), .CHESS960(CHESS960)) dut (
      .clk_i(clk), .rst_i(rst), .rescan_i(rescan), .count_only_i(count_only),
      .state_i(seen[276:256]), .kind0_i(seen[0+:64]), .kind1_i(seen[64+:64]), .kind2_i(seen[128+:64]),
      .ours_i(seen[192+:64]),
      .phase_o(phase), .status_o(status), .targets_o(targets), .en_passant_o(en_passant),
      .counted_o(counted), .count_o(), .king_moves_o(king_moves), .guarded_o(guarded),
      .probing_i(probing), .target_i(probe_target), .captures_i(captures),
      .sources_o(sources), .special_o(special));

  // ---- What has happened ----

  localparam [1:0] SCAN = 0, REACH = 1, READY = 2;
  wire goes_on = !rst && !rescan, finds = phase == REACH && !count_only;
  reg kept_targets = 1'b0;
  reg [1:0] next_phase;
  reg [127:0] old_targets;
  initial {clocked, scanned, found} = 3'b000;

  always @(posedge clk) begin
    clocked <= 1'b1;
    next_phase <= !goes_on ? SCAN : phase == SCAN ? REACH : READY;
    {kept_targets, old_targets} <= {!rst && !finds, targets, en_passant};
    {scanned, scanned_on} <= {clocked && goes_on && phase == SCAN, position};
    if (rst) found <= 1'b0;
    else if (finds) {found, found_on} <= {scanned && scanned_on == position && !rescan, position};
  end

  reg [2:0] fresh = 3'd0;  // a rescan, and then SCAN and REACH of the board
  always @(posedge clk) fresh <= {{fresh[1] && !count_only, fresh[0]} & {2{goes_on && shown}}, !goes_on};

  wire keeps = found && found_on == board;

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

  reg [5:0] king_square;  // for the split into cases
  always @* begin
    king_square = 6'd0;
    for (integer square = 0; square < 64; square++) king_square |= {6{king[square]}} & 6'(square);
  end

  wire [63:0] probed = 64'd1 << probe_target;
  wire [63:0] captured = targets & theirs | en_passant, quiet = targets & ~theirs;
  wire given = |(from & sources);
  wire fair_probe = captures || ~|(probed & prey);  // order_proof shows that every probe is
  wire of_the_move = fair_probe && probe_target == target;
  wire takes = victim != EMPTY, its_probe = captures == takes, yes = 1'b1;
  wire stuck = playable && (targets | en_passant) == 64'd0;
  wire tried = playable && possible;

  wire exact = !of_the_move || given == (legal && its_probe);
  wire has_a_source = !fair_probe || |(probed & (captures ? captured : quiet)) == |sources;
  wire targets_are_open = (targets & theirs & ~prey | en_passant & ~empty) == 64'd0
      && (targets & ours & ~(rooks & 64'hff00_0000_0000_00ff)) == 64'd0;
  wire our_men = (sources & ~(ours & (pawns | knights | bishops | rooks | queens | kings))) == 64'd0;
  wire marks_special = !of_the_move || !given || special == shaped_special;
  wire answers_well = exact && has_a_source && targets_are_open && our_men && marks_special;

  always @* begin
    if (clocked) claim_phases: assert (phase == next_phase);
    if (kept_targets) claim_targets_stay: assert ({targets, en_passant} == old_targets);
    if (keeps && probing) claim_the_probe: assert (answers_well);
    if (keeps && legal) claim_every_target: assert (|(to & (takes ? captured : quiet)));
    if (keeps && probing && kept_targets) stays_true: assert (answers_well);
  end

  always @* if (fresh[2] && phase == READY && probing) begin
    scan_places_the_king: assert (!playable || king == 64'd1 << king_square);
    scan_playable: assert (found_playable == playable);
    scan_passed_pawn: assert ((passed_pawn & ~(board[275] ? passed & theirs & pawns : 64'd0)) == 0);
    scan_permits_nothing: assert (playable || answering == 64'd0);
    scan_check: assert (!playable || found_check == check);

    if (tried && !is_king && !passes && !castles) safe_man: assert (safe == verdict);
    if (tried && !is_king && passes && !castles) safe_en_passant: assert (safe == verdict);
    if (tried && is_king && !castles) safe_king: assert (safe == verdict);
    if (tried && castles) safe_castling: assert (safe == verdict);

    follows_verdict: assert (!of_the_move || given == (allowed && its_probe));
    count_each_move_once: assert (arrives_once);
    count_nothing_else: assert (none_strays);

    target_has_a_source: assert (has_a_source);
    target_is_open: assert (targets_are_open);
    probe_gives_our_men: assert (our_men);
    probe_marks_special: assert (marks_special);

    exactly_the_legal_moves: assert (exact);
    all_in_all: assert (answers_well);
    the_status: assert (!counted
        && status == {!playable, |en_passant, stuck && !check, stuck && check, check});
    // What the search reads: a sign in REACH that this is no stalemate, and the guarded squares.
    the_early_findings: assert ((!king_could_move || targets != 64'd0) && guarded == danger);

    a_pinned_man_moves: cover (of_the_move && given && !is_king && held != 4'd0);
    en_passant_bares_the_king: cover (tried && passes && !check && held == 4'd0 && !legal);
    castling: cover (given && castles && black && of_the_move);
    mate: cover (status[1]);
    stalemate: cover (status[2]);
  end
endmodule

`default_nettype wire
