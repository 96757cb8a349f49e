// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// Makes the fastest clock up to MHZ from 12 MHz: ice40_hz(MHZ).
module chiptest_ice40_pll #(
    parameter integer MHZ = 24,   // 9 to 66
    parameter [0:0] OWN_PAD = 1'b0  // the crystal is on the PLL's own pad, and then goes nowhere else
) (
    input  wire clk_i,
    output wire clk_o,
    output wire locked_o
);
  `include "chiptest_ice40_pll.vh"

  generate
    if (MHZ < 9 || MHZ > 66) begin : g_refuse
      // No such module: this stops elaboration in every tool.
      chiptest_the_pll_cannot_make_this_clock u_refuse ();
    end else if (MHZ == 12) begin : g_crystal
      assign clk_o = clk_i;
      assign locked_o = 1'b1;
    end else begin : g_pll
      localparam integer DIVF = ice40_multiplier(MHZ) - 1, DIVQ = ice40_shift(MHZ) > 4 ? 5 : 4;
      wire made;

      if (OWN_PAD) begin : g_pad
        SB_PLL40_PAD #(
            .FEEDBACK_PATH("SIMPLE"), .FILTER_RANGE(3'd1), .DIVR(4'd0), .DIVF(DIVF[6:0]), .DIVQ(DIVQ[2:0])
        ) u_pll (
            .PACKAGEPIN(clk_i), .PLLOUTGLOBAL(made), .LOCK(locked_o), .RESETB(1'b1), .BYPASS(1'b0));
      end else begin : g_core
        SB_PLL40_CORE #(
            .FEEDBACK_PATH("SIMPLE"), .FILTER_RANGE(3'd1), .DIVR(4'd0), .DIVF(DIVF[6:0]), .DIVQ(DIVQ[2:0])
        ) u_pll (
            .REFERENCECLK(clk_i), .PLLOUTGLOBAL(made), .LOCK(locked_o), .RESETB(1'b1), .BYPASS(1'b0));
      end

      // The PLL makes nothing under 16 MHz.
      reg half_q = 1'b0;
      always @(posedge made) half_q <= !half_q;
      assign clk_o = ice40_shift(MHZ) > DIVQ ? half_q : made;
    end
  endgenerate
endmodule

`default_nettype wire
