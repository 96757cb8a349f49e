// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// Everything that the rules of chess say about the board, in two cycles:
//
//   phase   who transmits               gives
//   SCAN    their men, and our king     attacked squares, checks and pins
//   REACH   our men                     the legal targets, and the count
//   READY   `target_i`                  the men that can move to that target
//
// `rescan_i` starts again from SCAN in the next cycle. The targets and the probe are those of the
// last REACH without `count_only_i`, in every phase.
module chiptest_rules #(
    parameter [0:0] COUNT    = 1'b1,
    parameter [0:0] CHESS960 = 1'b1
) (
    input  wire        clk_i,
    input  wire        rst_i,
    input  wire        rescan_i,
    input  wire        count_only_i,  // REACH leaves the targets as they are: this is a leaf
    // The board. `ours_i` may mark empty squares too.
    input  wire [20:0] state_i,
    input  wire [63:0] kind0_i, kind1_i, kind2_i, ours_i,
    // The findings
    output reg  [ 1:0] phase_o,
    output wire [ 4:0] status_o,
    output wire [63:0] targets_o,     // of all moves but en passant
    output wire [63:0] en_passant_o,
    output wire        counted_o,
    output wire [ 8:0] count_o,
    output wire        king_moves_o,  // in REACH already: so this is no stalemate
    output reg  [63:0] guarded_o,     // what they attack; it is kept as the targets are
    // The probe
    input  wire        probing_i,     // else its answers are undefined
    input  wire [ 5:0] target_i,
    input  wire        captures_i,
    output wire [63:0] sources_o,
    output wire        special_o
);
  `include "chiptest_defs.vh"
  `include "chiptest_planes.vh"

  wire scanning = phase_o == PHASE_SCAN;
  wire reaching = phase_o == PHASE_REACH;
  wire casting = scanning || reaching;

  always @(posedge clk_i) begin
    if (rst_i || rescan_i) phase_o <= PHASE_SCAN;
    else phase_o <= scanning ? PHASE_REACH : PHASE_READY;
  end

  // ---- The men that transmit ----

  wire black = state_i[STATE_BLACK_TO_MOVE];
  wire [63:0] held_file, held_rank, held_diag, held_anti;
  reg [63:0] occupied, our_king, landings, open, pawns, knights, kings, straight, diagonal;
  reg [63:0] file_sliders, rank_sliders, diag_sliders, anti_sliders, pushers, diag_pawns, anti_pawns;

  always @* begin : decode
    reg [63:0] side;
    {side, occupied, our_king, landings, open, pawns, knights, kings, straight, diagonal} = 640'bx;
    {file_sliders, rank_sliders, diag_sliders, anti_sliders, pushers, diag_pawns, anti_pawns} = 448'bx;
    if (casting) begin
      occupied = kind2_i | kind1_i | kind0_i;
      our_king = ours_i & kind2_i & kind1_i & ~kind0_i;
      landings = ~occupied | ~ours_i & ~(kind2_i & kind1_i);
      // Their sliders see through our king, which cannot hide behind itself.
      open = ~occupied | only_if(scanning, our_king);

      side = ours_i ^ {64{scanning}};
      pawns = side & ~kind2_i & ~kind1_i & kind0_i;
      kings = side & kind2_i & kind1_i & ~kind0_i;
      straight = side & kind2_i & ~kind1_i;
      diagonal = side & (kind2_i ^ kind1_i) & kind0_i;
      // A pin on any axis holds a man on at least one of two others.
      knights = side & ~kind2_i & kind1_i & ~kind0_i & ~(held_file | held_rank);
      file_sliders = straight & ~held_file;
      rank_sliders = straight & ~held_rank;
      diag_sliders = diagonal & ~held_diag;
      anti_sliders = diagonal & ~held_anti;
      pushers = pawns & ~held_file;
      diag_pawns = pawns & ~held_diag;
      anti_pawns = pawns & ~held_anti;
    end
  end

  wire [63:0] to_n, to_s, to_e, to_w, to_ne, to_sw, to_nw, to_se, diag_threats, anti_threats, steps, pieces;

  chiptest_cast u_cast (
      .active_i(casting), .southward_i(black != scanning), .open_i(open),
      .file_sliders_i(file_sliders), .rank_sliders_i(rank_sliders),
      .diag_sliders_i(diag_sliders), .anti_sliders_i(anti_sliders),
      .diag_pawns_i(diag_pawns), .anti_pawns_i(anti_pawns), .knights_i(knights), .kings_i(kings),
      .n_o(to_n), .s_o(to_s), .e_o(to_e), .w_o(to_w), .ne_o(to_ne), .sw_o(to_sw), .nw_o(to_nw), .se_o(to_se),
      .diag_threats_o(diag_threats), .anti_threats_o(anti_threats), .steps_o(steps), .pieces_o(pieces));

  // ---- SCAN ----

  wire playable, check;
  wire [63:0] answers, passed_pawn;
  reg [63:0] danger;  // where our king may not go

  always @(posedge clk_i) if (scanning) danger <= pieces | diag_threats | anti_threats | steps;

  chiptest_scan u_scan (
      .clk_i(clk_i), .rst_i(rst_i), .rescan_i(rescan_i), .scan_i(scanning),
      .black_i(black), .en_passant_i(state_i[STATE_EN_PASSANT+:4]),
      .occupied_i(occupied), .king_i(our_king), .pawns_i(pawns), .knights_i(knights),
      .straight_i(straight), .diagonal_i(diagonal),
      .playable_o(playable), .check_o(check), .answers_o(answers), .passed_pawn_o(passed_pawn),
      .held_file_o(held_file), .held_rank_o(held_rank), .held_diag_o(held_diag), .held_anti_o(held_anti));

  // ---- REACH ----

  wire [63:0] man_targets, king_targets, en_passant, allowed, pushes, diag_captures, anti_captures;
  wire [7:0] castling;
  wire [3:0] specials;

  chiptest_reach #(.CHESS960(CHESS960)) u_reach (
      .active_i(reaching), .black_i(black), .castling_i(state_i[15:0]),
      .occupied_i(occupied), .landings_i(landings), .king_i(kings),
      .pushers_i(pushers), .rooks_i(file_sliders & ~kind0_i),
      .playable_i(playable), .danger_i(danger), .answers_i(answers), .passed_pawn_i(passed_pawn),
      .pieces_i(pieces), .diag_threats_i(diag_threats), .anti_threats_i(anti_threats), .steps_i(steps),
      .man_targets_o(man_targets), .king_targets_o(king_targets), .castling_o(castling),
      .en_passant_o(en_passant), .allowed_o(allowed), .pushes_o(pushes),
      .diag_captures_o(diag_captures), .anti_captures_o(anti_captures), .specials_o(specials));

  assign king_moves_o = |king_targets;

  wire adding;
  wire [8:0] count;

  chiptest_count u_count (
      .clk_i(clk_i), .rst_i(rst_i), .reach_i(COUNT && reaching), .allowed_i(allowed),
      .n_i(to_n), .s_i(to_s), .e_i(to_e), .w_i(to_w), .ne_i(to_ne), .sw_i(to_sw), .nw_i(to_nw), .se_i(to_se),
      .pushes_i(pushes), .diag_captures_i(diag_captures), .anti_captures_i(anti_captures),
      .knights_i(knights), .king_targets_i(king_targets), .specials_i(specials),
      .adding_o(adding), .count_o(count));

  assign counted_o = phase_o == PHASE_READY && !adding;
  assign count_o   = COUNT ? count : 9'd0;

  // ---- READY ----

  wire takes = reaching && !count_only_i;
  always @(posedge clk_i) if (takes) guarded_o <= danger;

  chiptest_sources u_sources (
      .clk_i(clk_i), .rst_i(rst_i), .take_i(takes), .black_i(black),
      .occupied_i(occupied), .knights_i(knights), .king_i(kings),
      .file_sliders_i(file_sliders), .rank_sliders_i(rank_sliders),
      .diag_sliders_i(diag_sliders), .anti_sliders_i(anti_sliders),
      .pushers_i(pushers), .diag_pawns_i(diag_pawns), .anti_pawns_i(anti_pawns),
      .man_targets_i(man_targets), .king_targets_i(king_targets), .en_passant_i(en_passant),
      .castling_i(castling), .targets_o(targets_o), .en_passant_o(en_passant_o),
      .active_i(probing_i), .target_i(target_i), .captures_i(captures_i),
      .sources_o(sources_o), .special_o(special_o));

  wire stuck = playable && ~|(targets_o | en_passant_o);
  assign status_o[STATUS_CHECK]      = playable && check;
  assign status_o[STATUS_MATE]       = stuck && check;
  assign status_o[STATUS_STALEMATE]  = stuck && !check;
  assign status_o[STATUS_EN_PASSANT] = |en_passant_o;
  assign status_o[STATUS_UNPLAYABLE] = !playable;
endmodule

`default_nettype wire
