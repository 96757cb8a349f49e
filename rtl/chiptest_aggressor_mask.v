`default_nettype none

// Decodes the last move into the men that are done with its target: all of lesser value, and those
// of the same value up to its source. On any other target it disables nobody. Combinational.
module chiptest_aggressor_mask (
    input  wire        same_target_i,
    input  wire [ 2:0] last_kind_i,
    input  wire [ 5:0] last_source_i,
    input  wire        promotions_left_i,  // the last pawn stays enabled
    input  wire [63:0] pawns_i, knights_i, bishops_i, rooks_i, queens_i, kings_i,
    output wire [63:0] disabled_o
);
  `include "chiptest_defs.vh"
  `include "chiptest_planes.vh"

  // Coverage waiver (before_last[63:63]): h8 comes before no square.
  wire [63:0] before_last = squares_before(last_source_i);
  wire [63:0] up_to_last = before_last << 1 | 64'd1;

  function automatic [63:0] done(input [2:0] kind, input applies, input [2:0] last_kind,
                                 input [63:0] of_last_kind);
    done = {64{applies && kind < last_kind}}
         | only_if(applies && kind == last_kind, of_last_kind);
  endfunction

  // Coverage waiver (done_pawns[0:0]): it falls only if a pawn is said to promote from a1.
  wire [63:0] done_pawns = promotions_left_i ? before_last : up_to_last;

  assign disabled_o = pawns_i & done(KIND_PAWN, same_target_i, last_kind_i, done_pawns)
                    | knights_i & done(KIND_KNIGHT, same_target_i, last_kind_i, up_to_last)
                    | bishops_i & done(KIND_BISHOP, same_target_i, last_kind_i, up_to_last)
                    | rooks_i & done(KIND_ROOK, same_target_i, last_kind_i, up_to_last)
                    | queens_i & done(KIND_QUEEN, same_target_i, last_kind_i, up_to_last)
                    | kings_i & done(KIND_KING, same_target_i, last_kind_i, up_to_last);
endmodule

`default_nettype wire
