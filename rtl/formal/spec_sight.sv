`default_nettype none

// A square sees one of some men in a direction if the next square holds one, or is empty and sees
// one. No bit depends on itself, since the chain ends at the edge.
module spec_sight #(
    parameter integer FILES = 0,
    parameter integer RANKS = 1
) (
    input  wire [63:0] men_i,
    input  wire [63:0] empty_i,
    output wire [63:0] seen_o
);
  spec_step #(FILES, RANKS) u_next (.plane_i(men_i | empty_i & seen_o), .there_o(seen_o));
endmodule

`default_nettype wire
