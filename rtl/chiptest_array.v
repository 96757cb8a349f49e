// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// The 8x8 array: signals leave their sources along four axes, both ways, until a man stops them.
// The diagonals run like a1-h8, the antidiagonals like h1-a8. Combinational.
module chiptest_array (
    input  wire        active_i,
    input  wire [63:0] along_file_i,
    input  wire [63:0] along_rank_i,
    input  wire [63:0] along_diag_i,
    input  wire [63:0] along_anti_i,
    input  wire [63:0] open_i,
    // The squares reached, by the compass direction of travel
    output reg  [63:0] n_o, s_o, e_o, w_o, ne_o, sw_o, nw_o, se_o
);
  `include "chiptest_planes.vh"

  // As `ray`, but from square to square: half its logic, for twice its depth.
  function automatic [63:0] ripple(input integer east_by, input integer north_by, input [63:0] origins,
                                   input [63:0] passable);
    integer passed;
    begin
      ripple = stepped(east_by, north_by, origins);
      for (passed = 0; passed < 6; passed = passed + 1) ripple = stepped(east_by, north_by, origins | ripple & passable);
    end
  endfunction

  always @* begin
    {n_o, s_o, e_o, w_o, ne_o, sw_o, nw_o, se_o} = 512'bx;
    if (active_i) begin
      n_o  = ripple(0, 1, along_file_i, open_i);
      s_o  = ripple(0, -1, along_file_i, open_i);
      e_o  = ripple(1, 0, along_rank_i, open_i);
      w_o  = ripple(-1, 0, along_rank_i, open_i);
      ne_o = ripple(1, 1, along_diag_i, open_i);
      sw_o = ripple(-1, -1, along_diag_i, open_i);
      nw_o = ripple(-1, 1, along_anti_i, open_i);
      se_o = ripple(1, -1, along_anti_i, open_i);
    end
  end
endmodule

`default_nettype wire
