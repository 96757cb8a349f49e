// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// SCAN, the first cycle after the board changes: checks and pins, on the four lines through our king.
//
// The king transmits along them, and so do their sliders. Where two signals meet head on, the square
// lies between the king and a slider with no other man in the way: a man there is a shield.
module chiptest_scan (
    input  wire        clk_i,
    input  wire        rst_i,
    input  wire        rescan_i,
    input  wire        scan_i,
    // The board: our king, and their men
    input  wire        black_i,
    input  wire [ 3:0] en_passant_i,
    input  wire [63:0] occupied_i, king_i, pawns_i, knights_i, straight_i, diagonal_i,
    // The findings, from the next cycle on
    output reg         playable_o,     // we have exactly one king; if not, the rest is void
    output reg         check_o,
    output reg  [63:0] answers_o,      // where a man answers every check; nowhere if it is unplayable
    output reg  [63:0] passed_pawn_o,  // their pawn, if it can be lifted off en passant
    // Where a pin keeps a man from moving along each axis. Nowhere during SCAN.
    output wire [63:0] held_file_o, held_rank_o, held_diag_o, held_anti_o
);
  `include "chiptest_planes.vh"
  `include "chiptest_reductions.vh"
  `include "chiptest_lines.vh"

  localparam [63:0] INNER = ~(END_RANKS | FILE_A | FILE_H);

  // The shields on the king's file and rank, and on its diagonals; and one line of each pair.
  reg [63:0] straight_shields_q, diagonal_shields_q, rank_line_q, diag_line_q;

  assign held_file_o = diagonal_shields_q | straight_shields_q & rank_line_q;
  assign held_rank_o = diagonal_shields_q | straight_shields_q & ~rank_line_q;
  assign held_diag_o = straight_shields_q | diagonal_shields_q & ~diag_line_q;
  assign held_anti_o = straight_shields_q | diagonal_shields_q & diag_line_q;

  always @(posedge clk_i) begin : scan
    reg [63:0] file_line, rank_line, diag_line, anti_line, origins, open, sliders;
    reg [63:0] up, down, from_below, from_above, checked_up, checked_down, checked;
    reg [63:0] near_checkers, others, diagonal_shields, passer;
    // verilator lint_off UNUSEDSIGNAL
    reg [63:0] between, blocks, pairs;
    // verilator lint_on UNUSEDSIGNAL
    reg [7:0] file, rank, files, ranks;
    reg playable;
    if (scan_i) begin
      {file, rank} = {files_of(king_i), ranks_of(king_i)};
      {file_line, rank_line} = {on_files(file), on_ranks(rank)};
      {diag_line, anti_line} = {whole_lines(1, 1, king_i), whole_lines(-1, 1, king_i)};
      playable = |file && !several({56'd0, file}) && !several({56'd0, rank});

      origins = {32'd0, file, file, file, rank};
      open = ~lines_of(occupied_i & file_line, occupied_i & rank_line,
                       occupied_i & diag_line, occupied_i & anti_line);
      sliders = lines_of(straight_i & file_line, straight_i & rank_line,
                         diagonal_i & diag_line, diagonal_i & anti_line);
      {up, down} = {ray(1, 0, origins, open), ray(-1, 0, origins, open)};
      {from_below, from_above} = {ray(1, 0, sliders, open), ray(-1, 0, sliders, open)};
      between = up & from_above | down & from_below;

      // Each check leaves some files, some ranks and perhaps one diagonal. Two leave no square.
      checked_up = whole_lines(1, 0, up & sliders);
      checked_down = whole_lines(1, 0, down & sliders);
      checked = checked_up | checked_down;
      blocks = (up | ~checked_up) & (down | ~checked_down);
      near_checkers = knights_i & hops_from(file, rank)
                    | pawns_i & on_files(file << 1 | file >> 1) & on_ranks(black_i ? rank >> 1 : rank << 1);
      others = {48'd0, files_of(near_checkers), ranks_of(near_checkers)};
      check_o <= |checked || |others[7:0];
      others = ray(1, 0, others, ~64'd0) | ray(-1, 0, others, ~64'd0);
      ranks = ~others[7:0] & blocks[LINE_FILE+:8] & (rank | ~checked[LINE_RANK+:8]) & {8{playable}};
      files = ~others[15:8] & (file | ~checked[LINE_FILE+:8])
            & blocks[LINE_RANK+:8] & blocks[LINE_DIAG+:8] & blocks[LINE_ANTI+:8];
      answers_o <= on_ranks(ranks) & on_files(files)
                 & (diag_line | {64{!checked[LINE_DIAG]}}) & (anti_line | {64{!checked[LINE_ANTI]}});

      diagonal_shields = INNER & (diag_line & on_files(between[LINE_DIAG+:8])
                                | anti_line & on_files(between[LINE_ANTI+:8]));
      diagonal_shields_q <= diagonal_shields;
      straight_shields_q <= file_line & on_ranks(between[LINE_FILE+:8])
                          | rank_line & on_files(between[LINE_RANK+:8]);
      {rank_line_q, diag_line_q, playable_o} <= {rank_line, diag_line, playable};

      // En passant takes two pawns off one rank. They shield the king as a pair where the signals
      // stop one square short of meeting. On a file, the pawn that takes becomes the shield.
      pairs = up & west(from_above) | east(up) & from_above | down & east(from_below) | west(down) & from_below;
      passer = on_ranks(black_i ? 8'h08 : 8'h10) & on_files({7'd0, en_passant_i[3]} << en_passant_i[2:0]);
      passed_pawn_o <= passer & pawns_i & ~diagonal_shields & ~(rank_line & on_files(pairs[LINE_RANK+:8]));
    end
    if (rst_i || rescan_i) {straight_shields_q, diagonal_shields_q} <= 128'd0;
    if (rst_i) playable_o <= 1'b0;
  end
endmodule

`default_nettype wire
