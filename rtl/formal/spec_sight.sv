`default_nettype none

// Looks from every square, in steps of FILES east and RANKS north, for one of some men.
module spec_sight #(
    parameter integer FILES = 0,
    parameter integer RANKS = 1
) (
    input  wire [63:0] men_i,
    input  wire [63:0] empty_i,  // the look goes on past these squares; zero for a single step
    output wire [63:0] seen_o
);
  for (genvar square = 0; square < 64; square++) begin : g_square
    localparam integer FILE = square % 8 + FILES, RANK = square / 8 + RANKS;
    localparam integer NEXT = 8 * RANK + FILE;
    if (FILE < 0 || FILE > 7 || RANK < 0 || RANK > 7) begin : g_edge
      assign seen_o[square] = 1'b0;
    end else begin : g_inside
      assign seen_o[square] = men_i[NEXT] || empty_i[NEXT] && seen_o[NEXT];
    end
  end
endmodule

`default_nettype wire
