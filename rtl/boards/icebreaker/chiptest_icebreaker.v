// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// The iCEBreaker (Lattice iCE40 UP5K): the chip on the second port of its FT2232H.
module chiptest_icebreaker #(
    parameter integer MHZ    = 9,         // the clock is the fastest that can be made, up to this
    parameter integer BAUD   = 1_000_000,
    parameter [0:0] COUNT    = 1'b1,
    parameter [0:0] PERFT    = 1'b1,
    parameter [0:0] CHESS960 = 1'b1,
    parameter [0:0] EVAL     = 1'b0,
    parameter integer CORES  = 1,
    parameter [0:0] SEARCH   = 1'b0,
    parameter       COMPACT  = 1
) (
    input  wire       clk_i,   // 12 MHz
    input  wire       rst_ni,  // the button beside the USB socket
    input  wire       rx_i,
    output wire       tx_o,
    output wire [1:0] leds_no  // red, green
);
  `include "chiptest_ice40_pll.vh"

  // verilator lint_off UNUSEDSIGNAL
  wire [7:0] leds;
  // verilator lint_on UNUSEDSIGNAL
  assign leds_no = ~leds[1:0];

  wire clk, locked;
  chiptest_ice40_pll #(.MHZ(MHZ), .OWN_PAD(1'b1)) u_pll (.clk_i(clk_i), .clk_o(clk), .locked_o(locked));

  chiptest_serial #(
      .CLOCK_HZ(ice40_hz(MHZ)), .BAUD(BAUD), .COUNT(COUNT), .PERFT(PERFT), .CHESS960(CHESS960),
      .EVAL(EVAL), .CORES(CORES), .SEARCH(SEARCH), .COMPACT(COMPACT)
  ) u_serial (
      .clk_i(clk), .run_i(rst_ni && locked), .rx_i(rx_i), .tx_o(tx_o), .leds_o(leds));
endmodule

`default_nettype wire
