`default_nettype none

// The ULX3S (Lattice ECP5): the chip on the serial port of the US1 socket.
module chiptest_ulx3s #(
    parameter integer MHZ   = 25,         // any other clock comes from the PLL
    parameter integer BAUD  = 1_000_000,
    parameter [0:0] COUNT    = 1'b1,
    parameter [0:0] PERFT    = 1'b1,
    parameter [0:0] CHESS960 = 1'b1,
    parameter [0:0] EVAL     = 1'b1,
    parameter integer CORES = 1
) (
    input  wire       clk_i,     // 25 MHz
    input  wire       rst_ni,    // the PWR button
    input  wire       rx_i,
    output wire       tx_o,
    output wire [7:0] leds_o
);
  wire clk, locked;

  generate
    if (MHZ == 25) begin : g_crystal
      assign clk = clk_i;
      assign locked = 1'b1;
    end else begin : g_pll
      chiptest_ecp5_pll #(.MHZ(MHZ)) u_pll (.clk_i(clk_i), .clk_o(clk), .locked_o(locked));
    end
  endgenerate

  chiptest_serial #(
      .CLOCK_HZ(MHZ * 1_000_000), .BAUD(BAUD),
      .COUNT(COUNT), .PERFT(PERFT), .CHESS960(CHESS960), .EVAL(EVAL), .CORES(CORES)
  ) u_serial (
      .clk_i(clk), .run_i(rst_ni && locked), .rx_i(rx_i), .tx_o(tx_o), .leds_o(leds_o));
endmodule

`default_nettype wire
