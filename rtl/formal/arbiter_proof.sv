`default_nettype none

// The arbiter picks a square that bids, and no bid comes before it. One bid stands for all.
module arbiter_proof (
    input wire [63:0] bidders, digit2, digit1, digit0,
    input wire [ 5:0] square
);
  wire found;
  wire [2:0] value;
  wire [5:0] picked;

  chiptest_arbiter dut (
      .active_i(1'b1), .bidders_i(bidders),
      .six_i(digit2 & digit1), .five_i(digit2 & digit0), .four_i(digit2 & ~digit1 & ~digit0),
      .three_i(digit1 & digit0), .two_i(~digit2 & digit1 & ~digit0), .one_i(~digit2 & ~digit1 & digit0),
      .value2_i(digit2), .value1_i(digit1), .value0_i(digit0),
      .found_o(found), .value_o(value), .square_o(picked));

  wire [2:0] its_value = {digit2[square], digit1[square], digit0[square]};

  always @* begin
    assume ((bidders & digit2 & digit1 & digit0) == 64'd0);
    if (found) picks_a_bidder: assert (bidders[picked] && value == {digit2[picked], digit1[picked], digit0[picked]});
    if (bidders[square]) picks_the_best: assert (found && {~value, picked} <= {~its_value, square});
    if (!found) rests_at_zero: assert (value == 3'd0 && picked == 6'd0);

    the_very_last: cover (found && value == 3'd0 && picked == 6'd63);
    value_beats_square: cover (bidders[square] && picked > square);
  end
endmodule

`default_nettype wire
