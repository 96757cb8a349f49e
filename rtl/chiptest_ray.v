`default_nettype none

// One direction of the array: every source's signal runs through open squares, and reaches the
// first square that is not open. Combinational, in three doublings (Kogge-Stone).
module chiptest_ray #(
    parameter integer FILES = 0,  // one step goes this many files east: -1, 0 or 1
    parameter integer RANKS = 1   // and this many ranks north
) (
    input  wire [63:0] sources_i,
    input  wire [63:0] open_i,
    output wire [63:0] reached_o
);
  `include "chiptest_planes.vh"

  localparam integer STEP = 8 * RANKS + FILES;
  localparam integer UP = STEP > 0 ? STEP : 0;
  localparam integer DOWN = STEP < 0 ? -STEP : 0;
  // A shift would carry a signal off one edge and onto the other.
  localparam [63:0] ENTERABLE = FILES > 0 ? ~FILE_A : FILES < 0 ? ~FILE_H : ~64'd0;

  wire [63:0] open1 = open_i & ENTERABLE;
  wire [63:0] open2 = open1 & (open1 << UP >> DOWN);
  wire [63:0] open4 = open2 & (open2 << 2 * UP >> 2 * DOWN);

  wire [63:0] within1 = sources_i | open1 & (sources_i << UP >> DOWN);
  wire [63:0] within3 = within1 | open2 & (within1 << 2 * UP >> 2 * DOWN);
  wire [63:0] within7 = within3 | open4 & (within3 << 4 * UP >> 4 * DOWN);

  assign reached_o = ENTERABLE & (within7 << UP >> DOWN);
endmodule

`default_nettype wire
