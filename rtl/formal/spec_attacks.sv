`default_nettype none

// The squares that some men attack, found by looking around from each square.
module spec_attacks (
    input  wire        black_i,  // the men's colour
    input  wire [63:0] pawns_i, knights_i, bishops_i, rooks_i, queens_i, kings_i,
    input  wire [63:0] empty_i,
    output reg  [63:0] attacked_o
);
  // A plane for each step of up to two files and two ranks.
  wire [64*25-1:0] from;

  for (genvar files = -2; files <= 2; files++) begin : g_files
    for (genvar ranks = -2; ranks <= 2; ranks++) begin : g_ranks
      localparam integer DISTANCE = files * files + ranks * ranks;  // squared
      wire [63:0] near, far;

      if (DISTANCE == 1 || DISTANCE == 2) begin : g_line
        wire pawns_too = DISTANCE == 2 && black_i == (ranks > 0);
        spec_step #(files, ranks) u_near (
            .plane_i(kings_i | (pawns_too ? pawns_i : 64'd0)), .there_o(near));
        spec_sight #(files, ranks) u_far (
            .men_i(queens_i | (DISTANCE == 1 ? rooks_i : bishops_i)), .empty_i, .seen_o(far));
      end else if (DISTANCE == 5) begin : g_hop
        spec_step #(files, ranks) u_near (.plane_i(knights_i), .there_o(near));
        assign far = 64'd0;
      end else begin : g_none
        assign {near, far} = 128'd0;
      end
      assign from[64*(5*files+ranks+12)+:64] = near | far;
    end
  end

  always @* begin
    attacked_o = 64'd0;
    for (integer way = 0; way < 25; way++) attacked_o |= from[64*way+:64];
  end
endmodule

`default_nettype wire
