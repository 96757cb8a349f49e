`default_nettype none

// From any start, the order gives each wanted move after it once, in order, and then says so.
// One board and one move stand for all. The rules are replaced by what it assumes of them.
module order_proof (
    input wire clk, rst, start, step, active,
    input wire [15:0] after,
    input wire [2:0] least_victim,
    input wire [276:0] position,
    input wire [63:0] targets, en_passant, probe_sources,
    input wire probe_special,
    (* for_all *) input wire [276:0] board,
    (* for_all *) input wire [15:0] any_move,
    (* for_all *) input wire legal,  // but for the promotion
    // What has happened since the start
    output reg started,
    output reg [276:0] started_on,
    output reg [2:0] least,
    output reg steady,                // every step had that least victim
    output reg [1:0] steps,           // up to 2
    output reg attended,              // since the second it has been active, on its position
    output reg [127:0] stepped_with,  // the targets
    output reg gave_any,
    output reg [15:0] expected        // the move that was started from, or given last
);
  `include "spec.vh"

  wire [63:0] empty, ours, theirs, pawns, knights, bishops, rooks, queens, kings, prey;
  spec_men u_men (
      .board_i(board), .empty_o(empty), .ours_o(ours), .theirs_o(theirs), .pawns_o(pawns),
      .knights_o(knights), .bishops_o(bishops), .rooks_o(rooks), .queens_o(queens),
      .kings_o(kings), .prey_o(prey));

  wire special, well_formed;
  wire [2:0] mover, victim;
  wire [20:0] key;
  spec_place u_place (
      .board_i(board), .move_i(any_move), .mover_o(mover), .victim_o(victim), .special_o(special),
      .well_formed_o(well_formed), .key_o(key));
  wire [5:0] source = any_move[5:0], target = any_move[11:6];
  wire wanted = legal && well_formed && victim >= least;

  // Both choices are the position. Given that it is the board, the solver sees only the board.
  wire shown = position == board;
  wire [276:0] seen = shown ? board : position;
  wire [447:0] men;
  spec_men u_seen (
      .board_i(seen), .empty_o(), .ours_o(men[0+:64]), .theirs_o(men[64+:64]),
      .pawns_o(men[128+:64]), .knights_o(men[192+:64]), .bishops_o(men[256+:64]),
      .rooks_o(men[320+:64]), .queens_o(men[384+:64]), .kings_o(), .prey_o());

  wire found, is_final, last_is_legal, probe_captures;
  wire [5:0] probe_target;
  wire [15:0] move;
  wire [22:0] last;
  chiptest_order dut (
      .clk_i(clk), .rst_i(rst), .start_i(start), .after_i(after), .least_victim_i(least_victim),
      .active_i(active), .step_i(step), .black_i(seen[276]),
      .kind0_i(seen[0+:64]), .kind1_i(seen[64+:64]), .kind2_i(seen[128+:64]),
      .ours_i(men[0+:64]), .theirs_i(men[64+:64]), .pawns_i(men[128+:64]), .knights_i(men[192+:64]),
      .bishops_i(men[256+:64]), .rooks_i(men[320+:64]), .queens_i(men[384+:64]),
      .targets_i(targets), .en_passant_i(en_passant),
      .probe_target_o(probe_target), .probe_captures_o(probe_captures),
      .probe_sources_i(probe_sources), .probe_special_i(probe_special),
      .found_o(found), .move_o(move), .final_o(is_final),
      .last_o(last), .last_is_legal_o(last_is_legal));

  // ---- What it takes for granted ----

  wire stepping = started && step && !start && !rst;
  wire on_the_board = started && started_on == board;
  wire [63:0] movers = ours & (pawns | knights | bishops | rooks | queens | kings);
  wire [63:0] captured = targets & theirs | en_passant, quiet = targets & ~theirs;
  wire probe_is_target = probe_captures ? captured[probe_target] : quiet[probe_target];
  wire probe_is_fair = probe_captures || !prey[target];

  always @* begin
    a_legal_move_is_ours: assume (!legal || movers[source] && source != target);
    if (stepping) begin
      steps_while_active: assume (active);
      steps_on_one_position: assume (position == started_on);
      steps_with_the_same_targets: assume (steps == 2'd0 || {targets, en_passant} == stepped_with);
    end
    if (stepping && on_the_board) begin
      rules_give_open_targets: assume ((targets & theirs & ~prey | en_passant & ~empty) == 64'd0
          && (targets & ours & ~(rooks & 64'hff00_0000_0000_00ff)) == 64'd0);
      rules_give_our_men: assume ((probe_sources & ~movers) == 64'd0);
      rules_give_a_source: assume (!probe_is_target || probe_sources != 64'd0);
      rules_give_every_target: assume (!legal || (victim != EMPTY ? captured[target] : quiet[target]));
      if (probe_target == target && probe_is_fair) rules_give_the_legal_moves: assume (
          probe_sources[source] == (legal && probe_captures == (victim != EMPTY))
          && (!probe_sources[source] || probe_special == special));
    end
  end

  // ---- What has happened since the start ----

  wire [3:0] last_promotion = last[15:12];
  wire last_promotes = last[18:16] == PAWN && last[11:9] == (started_on[276] ? 3'd0 : 3'd7)
                    && last_promotion >= 4'd1 && last_promotion <= 4'd4;
  wire [20:0] last_key = {~last[21:19], last[11:6], last[18:16], last[5:0],
                          last_promotes ? ~last_promotion[2:0] : 3'd7};

  reg gave, finished;
  reg [20:0] previous_key;
  initial started = 1'b0;

  always @(posedge clk) begin
    previous_key <= last_key;
    gave <= !start && step && found;
    attended <= start || attended && (steps != 2'd2 || active && position == started_on);
    if (rst) begin
      started <= 1'b0;
    end else if (start) begin
      {started, steady, steps, gave_any, finished} <= 6'b1_1_00_0_0;
      {started_on, least, expected} <= {position, least_victim, after};
    end else if (step) begin
      stepped_with <= {targets, en_passant};
      if (least_victim != least) steady <= 1'b0;
      if (steps != 2'd2) steps <= steps + 2'd1;
      if (found) {gave_any, expected} <= {1'b1, move};
      if (is_final) finished <= 1'b1;
    end
  end

  wire from_the_top = last[15:0] == 16'd0 && !gave_any;
  wire is_last = last[15:0] == any_move && !from_the_top;
  wire due = wanted && key > last_key;

  `include "order_lemmas.svh"

  // ---- The claims ----

  wire judges = steps == 2'd1 && last[15:0] == any_move && shown;

  // These hold even if the least victim changes on the way, as it does in a search.
  always @* if (on_the_board) begin
    claim_last_is_what_was_given: assert (last[15:0] == expected);
    if (is_last) claim_last_is_described: assert (last[21:16] == {victim, mover}
                                                  && (!legal || last[22] == special));
    if (from_the_top) claim_zero_precedes_all: assert (last[21:19] > QUEEN);
    if (gave_any && is_last) claim_only_legal_moves: assert (legal && well_formed);
    if (judges && last_is_legal) claim_passes_only_a_legal_start: assert (legal && well_formed);
    claim_steps: assert (steps != 2'd3 && (steps == 2'd2 || !gave_any)
                         && !(stepping && steps == 2'd0 && shown && found));
  end

  always @* if (on_the_board && steady) begin
    if (gave) claim_strictly_after: assert (last_key > previous_key);
    if (gave && is_last) claim_only_wanted_moves: assert (wanted);
    if (gave && wanted) claim_none_skipped: assert (key <= previous_key || key >= last_key);
    if (finished) claim_none_left: assert (!due);
    if (judges && least == EMPTY && wanted) claim_passes_a_legal_start: assert (last_is_legal);
    if (attended && active && shown && steps == 2'd2)
      claim_flows: assert (finished ? !found && (is_final || least_victim != least) : found);

    resumes_a_promotion: cover (gave && is_last && any_move[15:12] == 4'd2);
    takes_en_passant: cover (gave && is_last && last[22] && victim == PAWN && finished);
    starts_from_the_top: cover (gave && is_last && previous_key[20:18] == 3'd0);
  end
endmodule

`default_nettype wire
