`default_nettype none

// Given any five words and then any undo word, to make or to unmake, the compact core's board ends
// as the fast core's does.
module compact_board_proof (
    input wire clk
);
  (* anyconst *) reg [319:0] words;
  (* anyconst *) reg [42:0] change;
  (* anyconst *) reg unmake;

  localparam [3:0] PLAY = 6, DONE = 11;  // a reset and the five loads come first
  reg [3:0] cycle = 0;
  reg finished = 1'b0;
  wire played;
  always @(posedge clk) {cycle, finished} <= {cycle + 4'd1, finished || played};

  wire [4:0] load = 6'd1 << cycle >> 1;
  wire [63:0] data = {words, 64'd0} >> {cycle, 6'd0};
  wire [276:0] fast, compact;
  wire [63:0] filled;

  chiptest_board u_fast (
      .clk_i(clk), .rst_i(cycle == 0), .load_i(load), .load_data_i(data), .apply_i(cycle == PLAY),
      .unmake_i(unmake), .peek_i(1'b0), .change_i(change), .kind0_o(fast[0+:64]), .kind1_o(fast[64+:64]),
      .kind2_o(fast[128+:64]), .ours_o(fast[192+:64]), .state_o(fast[256+:21]));
  chiptest_compact_board dut (
      .clk_i(clk), .rst_i(cycle == 0), .load_i(load), .load_data_i(data),
      .play_i(cycle >= PLAY && !finished), .unmake_i(unmake), .change_i(change), .played_o(played),
      .kind0_o(compact[0+:64]), .kind1_o(compact[64+:64]), .kind2_o(compact[128+:64]),
      .ours_o(compact[192+:64]), .filled_o(filled), .state_o(compact[256+:21]));

  (* hierconn *) wire [2:0] \dut.step_q ;
  wire same = fast == (compact & {21'h1f_ffff, filled, ~192'd0});

  always @* begin
    if (cycle == 1) resets: assert (same);
    if (cycle == PLAY) loads: assert (same && filled == (fast[0+:64] | fast[64+:64] | fast[128+:64]));
    if (cycle == DONE) plays: assert (same && finished && \dut.step_q == 3'd0);
    if (cycle == DONE - 1) castling: cover (played);
  end
endmodule

`default_nettype wire
