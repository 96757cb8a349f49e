`default_nettype none

// For simulation only: withholds the chip's clock once the chip has nothing left to do. A board
// spends most of its time on UART bits, and an idle chip costs a simulator as much as a busy one.
// The UART and the link get every cycle.
module chiptest_resting_clock (
    input  wire clk_i,
    input  wire rst_i,
    input  wire busy_i,  // a command or a response is under way
    output wire clk_o
);
  // Enough to clear the weights, and to scan and score a changed board.
  localparam [9:0] AFTER_RESET = 10'd512, AFTER_COMMAND = 10'd64;

  reg [9:0] left_q;
  assign clk_o = clk_i && left_q != 10'd0;

  always @(negedge clk_i) begin
    if (rst_i) left_q <= AFTER_RESET;
    else if (busy_i && left_q <= AFTER_COMMAND) left_q <= AFTER_COMMAND;
    else if (left_q != 10'd0) left_q <= left_q - 10'd1;
  end
endmodule

`default_nettype wire
