`default_nettype none

// Material, placement and phase: sums that make and unmake keep up, two cycles behind the board.
//
// A move touches at most four men, so four taps read the table at once. After a load or a new
// weight the sums start again, and `sweep_i` adds the squares up in 64 cycles.
module chiptest_eval_men (
    input  wire        clk_i,
    input  wire        rst_i,
    input  wire        write_i,
    input  wire [ 8:0] address_i,
    input  wire [31:0] weight_i,
    input  wire        forget_i,
    input  wire        sweep_i,
    // The board, and its change in this cycle
    input  wire        black_i,
    input  wire [63:0] kind0_i, kind1_i, kind2_i, ours_i,
    input  wire        apply_i,
    input  wire        unmake_i,
    input  wire [22:0] change_i,
    output reg         kept_o,  // the sums follow the board
    output reg  [17:0] middlegame_o,
    output reg  [17:0] endgame_o,
    output reg  [ 8:0] phase_o
);
  `include "chiptest_defs.vh"

  reg adding_q;
  reg [5:0] square_q;

  wire [5:0] source = change_i[MOVE_SOURCE+:6];
  wire [5:0] target = change_i[MOVE_TARGET+:6];
  wire [3:0] promotion = change_i[MOVE_PROMOTION+:4];
  wire [2:0] aggressor = change_i[UNDO_AGGRESSOR+:3];
  wire [2:0] victim = change_i[UNDO_VICTIM+:3];
  wire special = change_i[UNDO_SPECIAL];

  wire sweeping = sweep_i && !kept_o;
  wire reading = kept_o ? apply_i : sweep_i;

  // A man for each tap: whether he is lifted, whether black, his kind and his square. The first is
  // also the sweep's, and the third is the victim or the rook that leaves to castle.
  localparam [10:0] NOBODY = {2'b00, KIND_NONE, 6'd0};
  reg [10:0] leaver, arrival, displaced, castled_rook;

  always @* begin : decode
    reg castles, by_black, short_side;
    {castles, by_black, short_side, leaver, arrival, displaced, castled_rook} = 'x;
    if (sweeping) begin
      leaver = {1'b0, black_i == ours_i[square_q],
                kind2_i[square_q], kind1_i[square_q], kind0_i[square_q], square_q};
      {arrival, displaced, castled_rook} = {3{NOBODY}};
    end else if (reading) begin
      castles = special && victim == KIND_NONE;
      by_black = black_i ^ unmake_i;
      short_side = target[2:0] > source[2:0];
      leaver = {!unmake_i, by_black, aggressor, source};
      if (castles) begin
        arrival = {unmake_i, by_black, KIND_KING, {3{by_black}}, short_side ? 3'd6 : 3'd2};
        displaced = {!unmake_i, by_black, KIND_ROOK, target};
        castled_rook = {unmake_i, by_black, KIND_ROOK, {3{by_black}}, short_side ? 3'd5 : 3'd3};
      end else begin
        arrival = {unmake_i, by_black,
                   promotion == PROMOTION_NONE ? aggressor : promotion[2:0] + 3'd1, target};
        displaced = {!unmake_i, !by_black,
                     special ? {KIND_PAWN, by_black ? 3'd3 : 3'd4, target[2:0]} : {victim, target}};
        castled_rook = NOBODY;
      end
    end
  end

  wire [17:0] middlegame_a, middlegame_b, middlegame_c, middlegame_d;
  wire [17:0] endgame_a, endgame_b, endgame_c, endgame_d;
  wire [8:0] phase_a, phase_b, phase_c, phase_d;

  chiptest_eval_tap u_leaver (
      .clk_i(clk_i), .write_i(write_i), .address_i(address_i), .weight_i(weight_i),
      .read_i(reading), .man_i(leaver), .adding_i(adding_q),
      .middlegame_o(middlegame_a), .endgame_o(endgame_a), .phase_o(phase_a));

  chiptest_eval_tap u_arrival (
      .clk_i(clk_i), .write_i(write_i), .address_i(address_i), .weight_i(weight_i),
      .read_i(reading), .man_i(arrival), .adding_i(adding_q),
      .middlegame_o(middlegame_b), .endgame_o(endgame_b), .phase_o(phase_b));

  chiptest_eval_tap u_displaced (
      .clk_i(clk_i), .write_i(write_i), .address_i(address_i), .weight_i(weight_i),
      .read_i(reading), .man_i(displaced), .adding_i(adding_q),
      .middlegame_o(middlegame_c), .endgame_o(endgame_c), .phase_o(phase_c));

  chiptest_eval_tap u_castled_rook (
      .clk_i(clk_i), .write_i(write_i), .address_i(address_i), .weight_i(weight_i),
      .read_i(reading), .man_i(castled_rook), .adding_i(adding_q),
      .middlegame_o(middlegame_d), .endgame_o(endgame_d), .phase_o(phase_d));

  always @(posedge clk_i) begin
    if (rst_i || forget_i) begin
      kept_o <= 1'b0;
      adding_q <= 1'b0;
      square_q <= 6'd0;
      middlegame_o <= 18'd0;
      endgame_o <= 18'd0;
      phase_o <= 9'd0;
    end else begin
      adding_q <= reading;
      if (sweeping) {kept_o, square_q} <= {1'b0, square_q} + 7'd1;
      if (adding_q) begin
        middlegame_o <= middlegame_o + middlegame_a + middlegame_b + middlegame_c + middlegame_d;
        endgame_o <= endgame_o + endgame_a + endgame_b + endgame_c + endgame_d;
        phase_o <= phase_o + phase_a + phase_b + phase_c + phase_d;
      end
    end
  end
endmodule

`default_nettype wire
