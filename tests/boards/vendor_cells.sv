`default_nettype none
`timescale 1ns / 1fs

// Stand-ins for the vendors' PLLs. Each works out its clock from its dividers as the data sheet
// says, and stops the simulation if they put it outside the data sheet's limits.
module ideal_pll #(
    parameter real DIVIDER = 1, MULTIPLIER = 1, OUTPUT_DIVIDER = 1,
    parameter real LEAST_COMPARED = 0, LEAST_OSCILLATOR = 0, MOST_OSCILLATOR = 0, LEAST_OUTPUT = 0
) (
    input  wire clk_i,
    output reg  clk_o = 1'b0,
    output reg  locked_o = 1'b0
);
  real start, compared, oscillator, mhz;

  initial @(posedge clk_o) #1000 locked_o = 1'b1;

  initial begin
    @(posedge clk_i) start = $realtime;
    @(posedge clk_i) compared = $rtoi(1000 / ($realtime - start) + 0.5) / DIVIDER;
    oscillator = compared * MULTIPLIER;
    mhz = oscillator / OUTPUT_DIVIDER;
    if (compared < LEAST_COMPARED || oscillator < LEAST_OSCILLATOR || oscillator > MOST_OSCILLATOR ||
        mhz < LEAST_OUTPUT || OUTPUT_DIVIDER > 128)
      $fatal(1, "%m cannot make %f MHz from %f by way of %f", mhz, compared, oscillator);
    forever #(500 / mhz) clk_o = !clk_o;
  end
endmodule

module EHXPLLL #(
    parameter CLKI_DIV = 1, CLKFB_DIV = 1, FEEDBK_PATH = "",
    parameter CLKOP_ENABLE = "", CLKOP_DIV = 1, CLKOP_CPHASE = 0,
    parameter CLKOS_ENABLE = "", CLKOS_DIV = 1, CLKOS_CPHASE = 0
) (
    input  wire CLKI, CLKFB, RST, STDBY, PLLWAKESYNC, ENCLKOP, ENCLKOS,
    input  wire PHASESEL0, PHASESEL1, PHASEDIR, PHASESTEP, PHASELOADREG,
    output wire CLKOP, CLKOS, LOCK
);
  ideal_pll #(CLKI_DIV, CLKFB_DIV * CLKOP_DIV, CLKOS_DIV, 10, 400, 800, 3.125) u_pll (
      CLKI && !RST && !STDBY, CLKOS, LOCK);
endmodule

module SB_PLL40_CORE #(
    parameter FEEDBACK_PATH = "", FILTER_RANGE = 0, DIVR = 0, DIVF = 0, DIVQ = 0
) (
    input  wire REFERENCECLK, RESETB, BYPASS,
    output wire PLLOUTGLOBAL, LOCK
);
  ideal_pll #(DIVR + 1, DIVF + 1, 1 << DIVQ, 10, 533, 1066, 16) u_pll (
      REFERENCECLK && RESETB && !BYPASS, PLLOUTGLOBAL, LOCK);
endmodule

module SB_PLL40_PAD #(
    parameter FEEDBACK_PATH = "", FILTER_RANGE = 0, DIVR = 0, DIVF = 0, DIVQ = 0
) (
    input  wire PACKAGEPIN, RESETB, BYPASS,
    output wire PLLOUTGLOBAL, LOCK
);
  SB_PLL40_CORE #(FEEDBACK_PATH, FILTER_RANGE, DIVR, DIVF, DIVQ) u_core (
      PACKAGEPIN, RESETB, BYPASS, PLLOUTGLOBAL, LOCK);
endmodule

module rPLL #(
    parameter DEVICE = "", FCLKIN = "", IDIV_SEL = 0, FBDIV_SEL = 0, ODIV_SEL = 8
) (
    input  wire       CLKIN, CLKFB, RESET, RESET_P,
    input  wire [5:0] FBDSEL, IDSEL, ODSEL,
    input  wire [3:0] PSDA, DUTYDA, FDLY,
    output wire       CLKOUT, LOCK
);
  ideal_pll #(IDIV_SEL + 1, (FBDIV_SEL + 1) * ODIV_SEL, ODIV_SEL, 3, 500, 1200, 3.90625) u_pll (
      CLKIN && !RESET && !RESET_P, CLKOUT, LOCK);
endmodule

module PLLE2_BASE #(
    parameter CLKIN1_PERIOD = 0.0, DIVCLK_DIVIDE = 1, CLKFBOUT_MULT = 5, CLKOUT0_DIVIDE = 1
) (
    input  wire CLKIN1, CLKFBIN, RST, PWRDWN,
    output wire CLKFBOUT, CLKOUT0, LOCKED
);
  ideal_pll #(DIVCLK_DIVIDE, CLKFBOUT_MULT, CLKOUT0_DIVIDE, 19, 800, 1600, 6.25) u_pll (
      CLKIN1 && !RST && !PWRDWN, CLKOUT0, LOCKED);
endmodule

module BUFG (
    input  wire I,
    output wire O
);
  assign O = I;
endmodule

`default_nettype wire
