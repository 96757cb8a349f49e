`default_nettype none

// A signal reaches a square exactly if, looking back from there, the first thing in sight is a
// source.
module array_proof (
    input wire [63:0] along_file, along_rank, along_diag, along_anti, open
);
  wire [63:0] n, s, e, w, ne, sw, nw, se;

  chiptest_array dut (
      .active_i(1'b1), .along_file_i(along_file), .along_rank_i(along_rank),
      .along_diag_i(along_diag), .along_anti_i(along_anti), .open_i(open),
      .n_o(n), .s_o(s), .e_o(e), .w_o(w), .ne_o(ne), .sw_o(sw), .nw_o(nw), .se_o(se));

  wire [63:0] from_s, from_n, from_w, from_e, from_sw, from_ne, from_se, from_nw;
  spec_sight #(0, -1) u_s (.men_i(along_file), .empty_i(open), .seen_o(from_s));
  spec_sight #(0, 1) u_n (.men_i(along_file), .empty_i(open), .seen_o(from_n));
  spec_sight #(-1, 0) u_w (.men_i(along_rank), .empty_i(open), .seen_o(from_w));
  spec_sight #(1, 0) u_e (.men_i(along_rank), .empty_i(open), .seen_o(from_e));
  spec_sight #(-1, -1) u_sw (.men_i(along_diag), .empty_i(open), .seen_o(from_sw));
  spec_sight #(1, 1) u_ne (.men_i(along_diag), .empty_i(open), .seen_o(from_ne));
  spec_sight #(1, -1) u_se (.men_i(along_anti), .empty_i(open), .seen_o(from_se));
  spec_sight #(-1, 1) u_nw (.men_i(along_anti), .empty_i(open), .seen_o(from_nw));

  always @* begin
    files: assert (n == from_s && s == from_n);
    ranks: assert (e == from_w && w == from_e);
    diagonals: assert (ne == from_sw && sw == from_ne);
    antidiagonals: assert (nw == from_se && se == from_nw);

    corner_to_corner: cover (along_diag == 64'd1 && ne[63]);
    blocked: cover (along_file == 64'd1 && n[24] && !n[32]);
  end
endmodule

`default_nettype wire
