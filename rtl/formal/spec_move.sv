`default_nettype none

// The rules of chess, as a player would check one move: the man can go there, and when the move
// has been played our king is not attacked. It knows nothing of pins or of ways out of check.
// docs/chip.md extends the rules to boards that no game reaches.
module spec_move #(
    parameter [0:0] CHESS960 = 1'b1
) (
    input  wire [276:0] board_i,
    input  wire [ 15:0] move_i,
    output wire         playable_o,  // we have one king
    output wire         check_o,
    output wire         legal_o,     // but for the promotion, which spec_place judges
    output wire [276:0] after_o,
    // The steps on the way, for lemmas to speak of
    output wire         possible_o,  // the man moves that way
    output wire         safe_o,
    output wire [  7:0] line_o,      // as in spec_way
    output wire         passes_o,    // en passant
    output wire         castles_o,
    output wire [ 63:0] crossed_o    // by a castling king, with its first and last squares
);
  `include "spec.vh"

  wire [63:0] empty, ours, theirs, pawns, knights, bishops, rooks, queens, kings, prey;
  spec_men u_men (
      .board_i, .empty_o(empty), .ours_o(ours), .theirs_o(theirs), .pawns_o(pawns),
      .knights_o(knights), .bishops_o(bishops), .rooks_o(rooks), .queens_o(queens),
      .kings_o(kings), .prey_o(prey));

  wire [15:0] rights = board_i[256+:16];
  wire [3:0] en_passant = board_i[272+:4];
  wire black = board_i[276];
  wire [5:0] source = move_i[5:0], target = move_i[11:6];
  wire [63:0] from = 64'd1 << source, to = 64'd1 << target;
  wire [63:0] man = from & ours, king = kings & ours;
  wire is_pawn = |(man & pawns), is_king = |(man & kings);

  reg any_king, more_kings;
  always @* begin
    {any_king, more_kings} = 2'b00;
    for (integer square = 0; square < 64; square++) begin
      more_kings |= any_king && king[square];
      any_king |= king[square];
    end
  end
  assign playable_o = any_king && !more_kings;

  // ---- How the men move ----

  wire step, hop;
  spec_way u_way (
      .from_i(from), .to_i(to), .empty_i(empty), .line_o(line_o), .step_o(step), .hop_o(hop));

  wire onto_empty = |(to & empty), onto_prey = |(to & prey);
  wire piece_moves = (onto_empty || onto_prey) && (
         |(man & (rooks | queens)) && |(line_o & 8'b0101_0101)
      || |(man & (bishops | queens)) && |(line_o & 8'b1010_1010)
      || |(man & knights) && hop
      || is_king && step);

  wire ahead = is_pawn && onto_empty && (black ? line_o[4] : line_o[0]);
  wire aslant = is_pawn && step && (black ? line_o[3] || line_o[5] : line_o[1] || line_o[7]);
  wire leaps = ahead && {source[5:3], target[5:3]} == (black ? 6'o64 : 6'o13);

  wire [63:0] passed = 64'd1 << {black ? 3'd3 : 3'd4, en_passant[2:0]};
  assign passes_o = aslant && onto_empty && |(passed & theirs & pawns)
                 && en_passant[3] && target == {black ? 3'd2 : 3'd5, en_passant[2:0]};

  // ---- Castling: the king's move to its rook ----

  wire [2:0] home = black ? 3'd7 : 3'd0;
  wire [2:0] king_file = source[2:0], rook_file = target[2:0];
  wire is_short = rook_file > king_file;
  wire [2:0] king_goal = is_short ? 3'd6 : 3'd2, rook_goal = is_short ? 3'd5 : 3'd3;

  function automatic spans(input [2:0] a, input [2:0] b, input [2:0] file);
    spans = a <= file && file <= b || b <= file && file <= a;
  endfunction

  wire [7:0] hindered, king_files;
  for (genvar file = 0; file < 8; file++) begin : g_file
    wire [5:0] square = {home, 3'(file)};
    wire free = (black ? empty[56+file] : empty[file]) || square == source || square == target;
    assign king_files[file] = spans(king_file, king_goal, square[2:0]);
    assign hindered[file] = (king_files[file] || spans(rook_file, rook_goal, square[2:0])) && !free;
  end

  assign castles_o = is_king && |(to & ours & rooks) && source[5:3] == home && target[5:3] == home
      && rights[{black, !is_short, 2'd0}+:4] == {1'b1, rook_file} && hindered == 8'd0
      && (CHESS960 || king_file == 3'd4 && rook_file == (is_short ? 3'd7 : 3'd0));

  assign crossed_o = black ? {king_files, 56'd0} : {56'd0, king_files};

  assign possible_o = piece_moves || ahead && step || leaps || aslant && onto_prey
                   || passes_o || castles_o;

  // ---- Playing the move ----

  wire [63:0] lifted = from | to | (passes_o ? passed : 64'd0);
  wire [63:0] man_lands = castles_o ? 64'd1 << {home, king_goal} : to;
  wire [63:0] rook_lands = castles_o ? 64'd1 << {home, rook_goal} : 64'd0;
  wire [63:0] theirs_after = theirs & ~lifted;
  wire [63:0] empty_after = (empty | lifted) & ~man_lands & ~rook_lands;
  wire [63:0] king_after = is_king ? man_lands : king;

  wire [2:0] promoted = move_i[14:12] + PAWN;
  for (genvar digit = 0; digit < 3; digit++) begin : g_kind
    wire [63:0] plane = board_i[64*digit+:64];
    wire arrives = move_i[15:12] == 4'd0 ? |(plane & from) : promoted[digit];
    assign after_o[64*digit+:64] = plane & ~lifted | (arrives ? man_lands : 64'd0)
                                 | (ROOK[digit] ? rook_lands : 64'd0);
  end
  assign after_o[192+:64] = theirs_after;

  for (genvar right = 0; right < 4; right++) begin : g_right
    wire of_black = right >= 2;
    wire [5:0] rook = {of_black ? 3'd7 : 3'd0, rights[4*right+:3]};
    wire lost = is_king && black == of_black || source == rook || target == rook;
    assign after_o[256+4*right+:4] = lost ? 4'd0 : rights[4*right+:4];
  end
  assign after_o[272+:5] = {!black, leaps ? {1'b1, target[2:0]} : 4'd0};

  // ---- Is the king safe then? Their kings keep ours away, but give no check. ----

  wire [63:0] threatened, guarded;
  spec_attacks u_threats (
      .black_i(!black), .pawns_i(theirs & pawns), .knights_i(theirs & knights),
      .bishops_i(theirs & bishops), .rooks_i(theirs & rooks), .queens_i(theirs & queens),
      .kings_i(64'd0), .empty_i(empty), .attacked_o(threatened));
  spec_attacks u_guards (
      .black_i(!black), .pawns_i(64'd0), .knights_i(64'd0), .bishops_i(64'd0), .rooks_i(64'd0),
      .queens_i(64'd0), .kings_i(theirs & kings), .empty_i(64'd0), .attacked_o(guarded));
  assign check_o = playable_o && |(king & threatened);

  wire [63:0] threatened_after;
  spec_attacks u_replies (
      .black_i(!black), .pawns_i(theirs_after & pawns), .knights_i(theirs_after & knights),
      .bishops_i(theirs_after & bishops), .rooks_i(theirs_after & rooks),
      .queens_i(theirs_after & queens), .kings_i(64'd0), .empty_i(empty_after),
      .attacked_o(threatened_after));

  assign safe_o = ~|(king_after & threatened_after) && !(is_king && |(king_after & guarded))
               && !(castles_o && |(crossed_o & (threatened | guarded)));
  assign legal_o = playable_o && possible_o && safe_o;
endmodule

`default_nettype wire
