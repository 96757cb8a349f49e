// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// The probe: which of our men can legally move to one target. The target transmits along its four
// lines and as a knight, and each man listens for its own kind.
//
// It keeps its own copy of what it needs, so that it goes on while the rules look at a leaf.
module chiptest_sources (
    input  wire        clk_i,
    input  wire        rst_i,
    // From REACH, taken on `take_i`. Our men are there for each axis that no pin denies them.
    input  wire        take_i,
    input  wire        black_i,
    input  wire [63:0] occupied_i, knights_i, king_i,
    input  wire [63:0] file_sliders_i, rank_sliders_i, diag_sliders_i, anti_sliders_i,
    input  wire [63:0] pushers_i, diag_pawns_i, anti_pawns_i,
    input  wire [63:0] man_targets_i, king_targets_i, en_passant_i,
    input  wire [ 7:0] castling_i,
    output wire [63:0] targets_o,     // of all moves but en passant
    output reg  [63:0] en_passant_o,
    // The question, and its answer in the same cycle
    input  wire        active_i,
    input  wire [ 5:0] target_i,
    input  wire        captures_i,    // it is taken as a victim, not as an empty square
    output reg  [63:0] sources_o,
    output reg         special_o      // a move there is castling, or en passant
);
  `include "chiptest_planes.vh"
  `include "chiptest_reductions.vh"
  `include "chiptest_lines.vh"

  reg black_q;
  reg [63:0] occupied_q, knights_q, king_q, pushers_q, diag_pawns_q, anti_pawns_q;
  reg [63:0] file_sliders_q, rank_sliders_q, diag_sliders_q, anti_sliders_q;
  reg [63:0] man_targets_q, king_targets_q;
  reg [7:0] castling_q;

  always @(posedge clk_i) begin
    if (take_i) begin
      {black_q, castling_q} <= {black_i, castling_i};
      occupied_q <= occupied_i;
      knights_q <= knights_i;
      king_q <= king_i;
      file_sliders_q <= file_sliders_i;
      rank_sliders_q <= rank_sliders_i;
      diag_sliders_q <= diag_sliders_i;
      anti_sliders_q <= anti_sliders_i;
      pushers_q <= pushers_i;
      diag_pawns_q <= diag_pawns_i;
      anti_pawns_q <= anti_pawns_i;
      man_targets_q <= man_targets_i;
      king_targets_q <= king_targets_i | (black_i ? {castling_i, 56'd0} : {56'd0, castling_i});
      en_passant_o <= en_passant_i;
    end
    if (rst_i) {man_targets_q, king_targets_q, en_passant_o} <= 192'd0;
  end

  assign targets_o = man_targets_q | king_targets_q;

  // From a bit for each of the 15 diagonals, the squares of those: each rank sees eight of the bits.
  function automatic [63:0] on_diagonals(input anti, input [14:0] diagonals);
    integer rank;
    for (rank = 0; rank < 8; rank = rank + 1) on_diagonals[8*rank+:8] = diagonals[(anti ? rank : 7 - rank)+:8];
  endfunction

  always @* begin : listen
    reg [63:0] file_line, rank_line, diag_line, anti_line, origins, open, behind;
    // verilator lint_off UNUSEDSIGNAL
    reg [63:0] seen;
    // verilator lint_on UNUSEDSIGNAL
    reg [7:0] file, rank, one_back, two_back;
    reg occupied, castles, for_men, for_king, for_pawn_captures;
    {file_line, rank_line, diag_line, anti_line, origins, open, behind, seen, sources_o} = 576'bx;
    {file, rank, one_back, two_back, occupied, castles, for_men, for_king, for_pawn_captures, special_o} = 38'bx;
    if (active_i) begin
      {file, rank} = {8'd1 << target_i[2:0], 8'd1 << target_i[5:3]};
      {file_line, rank_line} = {on_files(file), on_ranks(rank)};
      diag_line = on_diagonals(1'b0, {7'd0, file} << ~target_i[5:3]);
      anti_line = on_diagonals(1'b1, {7'd0, file} << target_i[5:3]);
      origins = {32'd0, file, file, file, rank};
      open = ~lines_of(occupied_q & file_line, occupied_q & rank_line,
                       occupied_q & diag_line, occupied_q & anti_line);

      occupied = |(file & ~open[LINE_RANK+:8]);
      castles = target_i[5:3] == {3{black_q}} && |(file & castling_q);
      special_o = captures_i != occupied;
      for_men = !special_o && |(file & files_of(man_targets_q & rank_line));
      for_king = special_o == castles && |(file & files_of(king_targets_q & rank_line));
      for_pawn_captures = captures_i && (for_men || |(file & files_of(en_passant_o & rank_line)));

      seen = only_if(for_men, ray(1, 0, origins, open) | ray(-1, 0, origins, open));
      one_back = black_q ? rank << 1 : rank >> 1;
      two_back = black_q ? (one_back & open[LINE_FILE+:8] & 8'h20) << 1 : (one_back & open[LINE_FILE+:8] & 8'h04) >> 1;
      behind = on_ranks({8{for_pawn_captures}} & one_back);
      sources_o = file_line & (file_sliders_q & on_ranks(seen[LINE_FILE+:8])
                             | pushers_q & on_ranks({8{for_men && !captures_i}} & (one_back | two_back)))
                | diag_line & (diag_sliders_q & on_files(seen[LINE_DIAG+:8]) | diag_pawns_q & behind)
                | anti_line & (anti_sliders_q & on_files(seen[LINE_ANTI+:8]) | anti_pawns_q & behind)
                | rank_line & rank_sliders_q & on_files(seen[LINE_RANK+:8])
                | knights_q & hops_from({8{for_men}} & file, rank) | only_if(for_king, king_q);
    end
  end
endmodule

`default_nettype wire
