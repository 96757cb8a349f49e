`default_nettype none

// How one square lies from another. The directions run clockwise: north is 0, north-east 1.
module spec_way (
    input  wire [63:0] from_i,   // one square
    input  wire [63:0] to_i,     // likewise
    input  wire [63:0] empty_i,
    output wire [ 7:0] line_o,   // in this direction, with nothing between
    output wire        step_o,   // a king's step apart
    output wire        hop_o     // a knight's
);
  wire [7:0] steps, hops;
  assign step_o = |steps;
  assign hop_o  = |hops;

  for (genvar way = 0; way < 8; way++) begin : g_way
    localparam integer FILES = way % 4 == 0 ? 0 : way < 4 ? 1 : -1;
    localparam integer RANKS = way % 4 == 2 ? 0 : way > 2 && way < 6 ? -1 : 1;
    wire [63:0] far, near, hop;

    spec_sight #(-FILES, -RANKS) u_far (.men_i(from_i), .empty_i, .seen_o(far));
    spec_step #(-FILES, -RANKS) u_near (.plane_i(from_i), .there_o(near));
    spec_step #((way % 2 + 1) * (way < 4 ? 1 : -1), (2 - way % 2) * (way % 4 < 2 ? 1 : -1))
        u_hop (.plane_i(from_i), .there_o(hop));

    assign line_o[way] = |(to_i & far);
    assign steps[way]  = |(to_i & near);
    assign hops[way]   = |(to_i & hop);
  end
endmodule

`default_nettype wire
