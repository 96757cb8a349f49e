`default_nettype none

// The arbiter picks a square that bids, and no bid comes before it. One bid stands for all.
module arbiter_proof (
    input wire [383:0] bids,
    input wire [  2:0] plane,
    input wire [  5:0] square
);
  wire found;
  wire [5:0] winner, picked;

  chiptest_arbiter dut (
      .active_i(1'b1),
      .first_i(bids[0+:64]), .second_i(bids[64+:64]), .third_i(bids[128+:64]),
      .fourth_i(bids[192+:64]), .fifth_i(bids[256+:64]), .sixth_i(bids[320+:64]),
      .found_o(found), .winner_o(winner), .square_o(picked));

  wire [511:0] places = {128'd0, bids};
  reg [2:0] picked_plane;
  always @* begin
    picked_plane = 3'd0;
    for (integer each = 0; each < 6; each++) if (winner[each]) picked_plane = 3'(each);
  end

  always @* begin
    if (found) picks_a_bidder: assert (winner == 6'd1 << picked_plane && places[{picked_plane, picked}]);
    if (places[{plane, square}]) picks_the_best: assert (found && {picked_plane, picked} <= {plane, square});
    if (!found) rests_at_zero: assert (winner == 6'd0 && picked == 6'd0);

    the_very_last: cover (winner[5] && picked == 6'd63);
    plane_beats_square: cover (places[{plane, square}] && picked > square);
  end
endmodule

`default_nettype wire
