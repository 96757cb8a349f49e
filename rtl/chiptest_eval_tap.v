`default_nettype none

// One read port on the table of men on squares, with a block RAM of its own. A cycle after
// `read_i` it gives what putting that man down, or lifting it, adds to white's sums.
module chiptest_eval_tap (
    input  wire        clk_i,
    input  wire        write_i,
    input  wire [ 8:0] address_i,
    input  wire [31:0] weight_i,
    input  wire        read_i,
    input  wire [ 2:0] kind_i,    // none, or a wall: adds nothing
    input  wire [ 5:0] square_i,
    input  wire        black_i,
    input  wire        lifted_i,
    output wire [17:0] middlegame_o,
    output wire [17:0] endgame_o,
    output wire [ 8:0] phase_o
);
  `include "chiptest_defs.vh"

  reg [31:0] table_q[0:511];
  reg [31:0] weight_q;
  reg [2:0] kind_q;
  reg lifted_q, negative_q;

  always @(posedge clk_i) begin
    if (write_i) table_q[address_i] <= weight_i;
    if (read_i) begin
      weight_q <= table_q[{kind_i-KIND_PAWN, square_i^{{3{black_i}}, 3'd0}}];
      kind_q <= kind_i;
      lifted_q <= lifted_i;
      negative_q <= lifted_i != black_i;
    end
  end

  function automatic [17:0] worth(input [2:0] kind, input negative, input [15:0] half);
    worth = kind == KIND_NONE || kind == KIND_WALL ? 18'd0
          : negative ? -{{2{half[15]}}, half} : {{2{half[15]}}, half};
  endfunction

  wire [8:0] phase = kind_q == KIND_QUEEN ? 9'd6 : kind_q == KIND_ROOK ? 9'd3
                   : {8'd0, kind_q == KIND_BISHOP || kind_q == KIND_KNIGHT};

  assign middlegame_o = worth(kind_q, negative_q, weight_q[WEIGHT_MIDDLEGAME+:16]);
  assign endgame_o    = worth(kind_q, negative_q, weight_q[WEIGHT_ENDGAME+:16]);
  assign phase_o      = lifted_q ? -phase : phase;
endmodule

`default_nettype wire
