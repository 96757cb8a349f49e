`default_nettype none

// For every square, what `plane_i` holds FILES to the east and RANKS to the north of it.
module spec_step #(
    parameter integer FILES = 0,
    parameter integer RANKS = 1
) (
    input  wire [63:0] plane_i,
    output wire [63:0] there_o
);
  for (genvar square = 0; square < 64; square++) begin : g_square
    localparam integer FILE = square % 8 + FILES, RANK = square / 8 + RANKS;
    if (FILE < 0 || FILE > 7 || RANK < 0 || RANK > 7) begin : g_edge
      assign there_o[square] = 1'b0;
    end else begin : g_inside
      assign there_o[square] = plane_i[8*RANK+FILE];
    end
  end
endmodule

`default_nettype wire
