// verilator lint_off TIMESCALEMOD
`ifdef CHIPTEST_TIMESCALE
`timescale 1ns / 1ps
`endif
`default_nettype none

// One side's men all transmit at once: theirs in SCAN, ours in REACH. Combinational.
module chiptest_cast (
    input  wire        active_i,
    input  wire        southward_i,  // its pawns' way
    input  wire [63:0] open_i,
    // Its men that may move along each axis, and those that need none
    input  wire [63:0] file_sliders_i, rank_sliders_i, diag_sliders_i, anti_sliders_i,
    input  wire [63:0] diag_pawns_i, anti_pawns_i, knights_i, kings_i,
    // The squares reached: by the sliders in each direction, by pawns that take, and by the king
    output wire [63:0] n_o, s_o, e_o, w_o, ne_o, sw_o, nw_o, se_o,
    output reg  [63:0] diag_threats_o, anti_threats_o, steps_o,
    output reg  [63:0] pieces_o      // by any slider or knight
);
  `include "chiptest_planes.vh"

  chiptest_array u_array (
      .active_i(active_i), .along_file_i(file_sliders_i), .along_rank_i(rank_sliders_i),
      .along_diag_i(diag_sliders_i), .along_anti_i(anti_sliders_i), .open_i(open_i),
      .n_o(n_o), .s_o(s_o), .e_o(e_o), .w_o(w_o), .ne_o(ne_o), .sw_o(sw_o), .nw_o(nw_o), .se_o(se_o));

  always @* begin
    {diag_threats_o, anti_threats_o, steps_o, pieces_o} = 256'bx;
    if (active_i) begin
      diag_threats_o = southward_i ? south(west(diag_pawns_i)) : north(east(diag_pawns_i));
      anti_threats_o = southward_i ? south(east(anti_pawns_i)) : north(west(anti_pawns_i));
      steps_o = king_steps(kings_i);
      pieces_o = knight_hops(knights_i) | n_o | s_o | e_o | w_o | ne_o | sw_o | nw_o | se_o;
    end
  end
endmodule

`default_nettype wire
