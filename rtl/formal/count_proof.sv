`default_nettype none

// The adder counts every bit that it is given. On a landing, each of the eleven planes is a move, and
// so is a knight a hop away; a pawn's counts four on an end rank. The king's steps and the special
// bits count as they are.
module count_proof (
    input wire         clk,
    input wire [511:0] slides,
    input wire [ 63:0] pushes, diag_captures, anti_captures, knights, landings,
    input wire [  5:0] king,
    input wire [  8:0] ways,
    input wire [  3:0] specials
);
  reg [1:0] cycle = 0;
  always @(posedge clk) cycle <= cycle + 2'd1;

  // Any squares next to any king.
  reg [63:0] steps;
  always @*
    for (integer square = 0; square < 64; square++) begin
      steps[square] = 1'b0;
      for (integer way = 0; way < 9; way++)
        steps[square] |= ways[way] && 32'(king[2:0]) + way % 3 == square % 8 + 1
                                   && 32'(king[5:3]) + way / 3 == square / 8 + 1;
    end

  wire adding;
  wire [8:0] count;
  chiptest_count dut (
      .clk_i(clk), .rst_i(1'b0), .reach_i(cycle == 0), .allowed_i(landings),
      .n_i(slides[0+:64]), .ne_i(slides[64+:64]), .e_i(slides[128+:64]), .se_i(slides[192+:64]),
      .s_i(slides[256+:64]), .sw_i(slides[320+:64]), .w_i(slides[384+:64]), .nw_i(slides[448+:64]),
      .pushes_i(pushes), .diag_captures_i(diag_captures), .anti_captures_i(anti_captures),
      .knights_i(knights), .king_targets_i(steps), .specials_i(specials), .adding_o(adding), .count_o(count));

  wire [511:0] hops;
  for (genvar way = 0; way < 8; way++) begin : g_way
    spec_step #((way % 2 + 1) * (way < 4 ? 1 : -1), (2 - way % 2) * (way % 4 < 2 ? 1 : -1))
        u_hop (.plane_i(knights), .there_o(hops[64*way+:64]));
  end
  wire [19*64-1:0] moves = {19{landings}} & {slides, hops, pushes, diag_captures, anti_captures};

  // Each square's number in binary, a plane for each digit, with a plane of one digit's worth added.
  function automatic [319:0] plus(input [319:0] digits, input [63:0] plane, input integer worth);
    reg [63:0] carry;
    {carry, plus} = {plane, digits};
    for (integer digit = 0; digit < 5; digit++)
      if (digit >= worth) {carry, plus[64*digit+:64]} = {plus[64*digit+:64] & carry, plus[64*digit+:64] ^ carry};
  endfunction

  reg [319:0] digits;
  always @* begin
    digits = 320'd0;
    for (integer way = 0; way < 19; way++) digits = plus(digits, moves[64*way+:64], 0);
  end

  // rules_arrivals shows that no pawn arrives on its own first rank, so the two ends may share bits.
  reg [23:0] promotions;
  always @* for (integer way = 0; way < 3; way++) promotions[8*way+:8] = moves[64*way+:8] | moves[64*way+56+:8];

  reg [319:0] first_digits;
  reg [23:0] first_promotions;
  reg [6:0] first_others;
  always @(posedge clk)
    if (cycle == 0) {first_digits, first_promotions, first_others}
        <= {digits, promotions, 7'($countones({steps, specials}))};

  (* hierconn *) wire [63:0] \dut.ones_q , \dut.twos_q , \dut.fours_q , \dut.more_fours_q , \dut.eights_q ;
  (* hierconn *) wire [12:0] \dut.others_q ;
  wire [63:0] ones = \dut.ones_q , twos = \dut.twos_q , fours = \dut.fours_q ;
  wire [63:0] more_fours = \dut.more_fours_q , eights = \dut.eights_q ;
  wire [12:0] others = \dut.others_q ;
  wire [332:0] held = {ones, twos, fours, more_fours, eights, others};

  `include "chiptest_reductions.vh"

  function automatic [8:0] bits(input [63:0] plane);
    bits = 9'(population(plane));
  endfunction

  wire [8:0] total = bits(ones) + bits({27'd0, others, first_promotions})
                   + 9'd2 * (bits(twos) + bits({40'd0, first_promotions}))
                   + 9'd4 * (bits(fours) + bits(more_fours)) + 9'd8 * bits(eights);

  always @* begin
    if (cycle == 1) each_square: assert (adding && plus({64'd0, eights, fours, twos, ones}, more_fours, 2) == first_digits);
    if (cycle == 1) the_others: assert (7'($countones(others)) == first_others);
    if (cycle == 2) all_squares: assert (!adding && count == total);
    if (cycle == 2) nineteen_ways: cover (first_digits[256+28] && first_digits[64+28] && first_digits[28]);
  end
endmodule

`default_nettype wire
