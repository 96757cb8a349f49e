`default_nettype none

// Whatever it is asked, in any cycle: a move or a pass gives the position that the rules say, its
// undo word gives the first position again, a load sets its word, and nothing else changes anything.
module board_proof (
    input wire clk, rst, apply, unmake, peek,
    input wire [4:0] load,
    input wire [63:0] load_data,
    input wire [42:0] change,
    (* for_all *) input wire [276:0] board,
    (* for_all *) input wire [15:0] move,
    output reg aside,  // the view may differ from the position
    // The plane of our men that was loaded, if nobody has moved since
    output reg marked,
    output reg [63:0] marks
);
  `include "spec.vh"

  wire [276:0] position, view;
  wire [447:0] decoded;
  chiptest_board dut (
      .clk_i(clk), .rst_i(rst), .load_i(load), .load_data_i(load_data),
      .apply_i(apply), .unmake_i(unmake), .peek_i(peek), .change_i(change),
      .view_kind0_o(view[0+:64]), .view_kind1_o(view[64+:64]), .view_kind2_o(view[128+:64]),
      .view_ours_o(view[192+:64]), .view_state_o(view[256+:21]),
      .kind0_o(position[0+:64]), .kind1_o(position[64+:64]), .kind2_o(position[128+:64]),
      .ours_o(position[192+:64]), .state_o(position[256+:21]), .theirs_o(decoded[0+:64]),
      .pawns_o(decoded[64+:64]), .knights_o(decoded[128+:64]), .bishops_o(decoded[192+:64]),
      .rooks_o(decoded[256+:64]), .queens_o(decoded[320+:64]), .kings_o(decoded[384+:64]));

  wire [63:0] empty, ours, theirs, pawns, knights, bishops, rooks, queens, kings;
  spec_men u_men (
      .board_i(position), .empty_o(empty), .ours_o(ours), .theirs_o(theirs), .pawns_o(pawns),
      .knights_o(knights), .bishops_o(bishops), .rooks_o(rooks), .queens_o(queens),
      .kings_o(kings), .prey_o());

  wire possible;
  wire [42:0] undo;
  wire [276:0] after;
  spec_play u_play (
      .board_i(board), .move_i(move), .possible_o(possible), .allowed_o(), .legal_o(),
      .captures_o(), .key_o(), .undo_o(undo), .after_o(after));
  wire plays = board == tidied(board) && (possible || move == 16'd0);

  // ---- What was asked in the last cycle ----

  reg was_reset = 1'b0, applied = 1'b0, peeked = 1'b0, rested = 1'b0;
  reg backwards;
  reg [4:0] loaded;
  reg [42:0] old_change;
  reg [63:0] old_data;
  reg [276:0] old_position;
  initial {aside, marked} = 2'b10;

  wire moves = !rst && load == 5'd0;

  always @(posedge clk) begin
    {was_reset, applied, peeked, rested} <= {rst, moves && apply, moves && peek, !rst && !apply};
    backwards <= unmake;
    {loaded, old_change, old_data, old_position} <= {load, change, load_data, position};
    aside <= !rst && !(moves && apply) && (aside || peek);
    if (rst || apply) marked <= 1'b0;
    else if (load[3]) {marked, marks} <= {1'b1, load_data};
  end

  wire makes = !backwards && plays && old_position == board && old_change[22:0] == undo[22:0];
  wire unmakes = applied && backwards && plays && old_position == after && old_change == undo;
  wire [276:0] kept = {{21{!loaded[4]}}, {64{loaded[3:0] == 4'd0}},
                       {64{!loaded[2]}}, {64{!loaded[1]}}, {64{!loaded[0]}}};
  wire [276:0] set = {{21{loaded[4]}}, 64'd0, {64{loaded[2]}}, {64{loaded[1]}}, {64{loaded[0]}}};

  // A square that is wrong, if any is, for the split into cases.
  wire [276:0] wrong = backwards ? position ^ board : tidied(view) ^ after;
  wire [63:0] wrong_squares = wrong[0+:64] | wrong[64+:64] | wrong[128+:64] | wrong[192+:64];
  reg [5:0] square;
  always @* begin
    square = 6'd0;
    for (integer each = 0; each < 64; each++) if (wrong_squares[each]) square = 6'(each);
  end

  (* hierconn *) wire [63:0] \dut.ours_q ;

  always @* begin
    claim_decodes: assert (position[192+:64] == ours
        && decoded == {kings, queens, rooks, bishops, knights, pawns, theirs});
    if (rested) claim_loads: assert (
        (position & (kept | set)) == (old_position & kept | {old_data[20:0], {4{old_data}}} & set));
    if (marked) claim_marks_our_men: assert (ours == (marks & ~empty));
    if (marked) holds_the_marks: assert (\dut.ours_q == marks);
    if (was_reset) claim_resets: assert (position == START_POSITION);
    if (!aside) claim_the_view: assert (tidied(view) == position);
    if (!aside) holds_the_view: assert (view[192+:64] == \dut.ours_q );
    if ((applied || peeked) && makes) claim_shows_the_move: assert (tidied(view) == after);
    if (applied && makes) claim_makes: assert (position == after);
    if (unmakes) claim_unmakes: assert (position == board);

    if (unmakes) begin
      castling_in_place: cover (undo[22] && undo[18:16] == KING && move[11:0] == 12'o0706);
      en_passant: cover (undo[22] && undo[18:16] == PAWN);
      capturing_promotion: cover (undo[21:19] == ROOK && move[15:12] == 4'd1);
    end
  end
endmodule

`default_nettype wire
