`default_nettype none

// On any board, a legal move or a pass gives the position that the rules say, and unmaking it
// with its undo word gives the first position again.
module board_proof (
    input wire clk
);
  `include "spec.vh"

  (* anyconst *) reg [276:0] board;
  (* anyconst *) reg [15:0] move;
  (* anyconst *) reg passing;
  (* anyconst *) reg [19:0] junk;

  localparam [2:0] MAKE = 5, UNMAKE = 6, DONE = 7;
  reg [2:0] cycle = 0;  // the five loads come first
  always @(posedge clk) cycle <= cycle + 3'd1;

  wire possible, special, well_formed;
  wire [2:0] mover, victim;
  wire [276:0] after;
  spec_move u_move (
      .board_i(board), .move_i(move), .playable_o(), .check_o(), .legal_o(), .after_o(after),
      .possible_o(possible), .safe_o(), .line_o(), .passes_o(), .castles_o(), .crossed_o());
  spec_place u_place (
      .board_i(board), .move_i(move), .mover_o(mover), .victim_o(victim), .special_o(special),
      .well_formed_o(well_formed), .key_o());

  wire [63:0] empty, ours, theirs, pawns, knights, bishops, rooks, queens, kings;
  spec_men u_men (
      .board_i(board), .empty_o(empty), .ours_o(ours), .theirs_o(theirs), .pawns_o(pawns),
      .knights_o(knights), .bishops_o(bishops), .rooks_o(rooks), .queens_o(queens),
      .kings_o(kings), .prey_o());

  wire [511:0] words = {235'd0, board};
  wire [22:0] change = passing ? 23'd0 : {special, victim, mover, move};
  wire [276:0] held;
  wire [447:0] decoded;
  chiptest_board dut (
      .clk_i(clk), .rst_i(1'b0), .load_i(5'd1 << cycle), .load_data_i(words[{cycle, 6'd0}+:64]),
      .apply_i(cycle == MAKE || cycle == UNMAKE), .unmake_i(cycle == UNMAKE), .peek_i(1'b0),
      .view_kind0_o(), .view_kind1_o(), .view_kind2_o(), .view_ours_o(), .view_state_o(),
      .change_i({cycle == UNMAKE ? board[275:256] : junk, change}),
      .kind0_o(held[0+:64]), .kind1_o(held[64+:64]), .kind2_o(held[128+:64]),
      .ours_o(held[192+:64]), .state_o(held[256+:21]), .theirs_o(decoded[0+:64]),
      .pawns_o(decoded[64+:64]), .knights_o(decoded[128+:64]), .bishops_o(decoded[192+:64]),
      .rooks_o(decoded[256+:64]), .queens_o(decoded[320+:64]), .kings_o(decoded[384+:64]));

  wire [276:0] first = {board[276:256], ours, board[191:0]};
  wire [276:0] after_pass = {!board[276], 4'd0, board[271:256], theirs, board[191:0]};
  wire [5:0] source = move[5:0], target = move[11:6];

  // One square stands for all.
  (* anyconst *) reg [5:0] square;
  wire [276:0] watched = {21'h1f_ffff, {4{64'd1 << square}}};
  wire plays = !passing && possible && well_formed;

  always @* begin
    if (cycle == MAKE) loads_and_decodes: assert (
        held == first && decoded == {kings, queens, rooks, bishops, knights, pawns, theirs});
    if (cycle == UNMAKE && passing) passes: assert (held == after_pass);
    if (cycle == UNMAKE && plays) plays_the_move: assert (((held ^ after) & watched) == 277'd0);
    if (cycle == DONE && (plays || passing)) unmake_undoes_make: assert (((held ^ first) & watched) == 277'd0);

    if (cycle == DONE && plays) begin
      castling_in_place: cover (special && mover == KING && source == 6'd6 && target == 6'd7);
      en_passant: cover (special && mover == PAWN);
      capturing_promotion: cover (victim == ROOK && move[15:12] == 4'd1);
    end
  end
endmodule

`default_nettype wire
