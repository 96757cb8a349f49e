`default_nettype none

// The 8x8 array: signals leave their sources along four axes, both ways, until a man stops them.
// The diagonals run like a1-h8, the antidiagonals like h1-a8. Combinational.
module chiptest_array (
    input  wire [63:0] along_file_i,
    input  wire [63:0] along_rank_i,
    input  wire [63:0] along_diag_i,
    input  wire [63:0] along_anti_i,
    input  wire [63:0] open_i,
    // The squares reached, by the compass direction of travel
    output wire [63:0] n_o, s_o, e_o, w_o, ne_o, sw_o, nw_o, se_o
);
  chiptest_ray #(.FILES(0), .RANKS(1))
      u_n (.sources_i(along_file_i), .open_i(open_i), .reached_o(n_o));
  chiptest_ray #(.FILES(0), .RANKS(-1))
      u_s (.sources_i(along_file_i), .open_i(open_i), .reached_o(s_o));
  chiptest_ray #(.FILES(1), .RANKS(0))
      u_e (.sources_i(along_rank_i), .open_i(open_i), .reached_o(e_o));
  chiptest_ray #(.FILES(-1), .RANKS(0))
      u_w (.sources_i(along_rank_i), .open_i(open_i), .reached_o(w_o));
  chiptest_ray #(.FILES(1), .RANKS(1))
      u_ne (.sources_i(along_diag_i), .open_i(open_i), .reached_o(ne_o));
  chiptest_ray #(.FILES(-1), .RANKS(-1))
      u_sw (.sources_i(along_diag_i), .open_i(open_i), .reached_o(sw_o));
  chiptest_ray #(.FILES(-1), .RANKS(1))
      u_nw (.sources_i(along_anti_i), .open_i(open_i), .reached_o(nw_o));
  chiptest_ray #(.FILES(1), .RANKS(-1))
      u_se (.sources_i(along_anti_i), .open_i(open_i), .reached_o(se_o));
endmodule

`default_nettype wire
