`default_nettype none

// One read port on the table of men on squares, with a block RAM of its own. A cycle after
// `read_i` it gives what putting that man down, or lifting it, adds to white's sums.
module chiptest_eval_tap (
    input  wire        clk_i,
    input  wire        write_i,
    input  wire [ 8:0] address_i,
    input  wire [31:0] weight_i,
    input  wire        read_i,
    input  wire [10:0] man_i,     // lifted, black, the kind and the square. None, or a wall: nothing
    input  wire        adding_i,  // `read_i`, a cycle later
    output reg  [17:0] middlegame_o,
    output reg  [17:0] endgame_o,
    output reg  [ 8:0] phase_o
);
  `include "chiptest_defs.vh"

  reg [31:0] table_q[0:511];
  reg [31:0] weight_q;
  reg [2:0] kind_q;
  reg lifted_q, black_q;

  always @(posedge clk_i) begin
    if (write_i) table_q[address_i] <= weight_i;
    if (read_i) begin
      weight_q <= table_q[{man_i[8:6]-KIND_PAWN, man_i[5:0]^{{3{man_i[9]}}, 3'd0}}];
      {lifted_q, black_q, kind_q} <= man_i[10:6];
    end
  end

  function automatic [17:0] worth(input negative, input [15:0] half);
    worth = negative ? -{{2{half[15]}}, half} : {{2{half[15]}}, half};
  endfunction

  always @* begin : add
    reg [8:0] phase;
    {phase, middlegame_o, endgame_o, phase_o} = 'x;
    if (adding_i) begin
      phase = kind_q == KIND_QUEEN ? 9'd6 : kind_q == KIND_ROOK ? 9'd3
            : {8'd0, kind_q == KIND_BISHOP || kind_q == KIND_KNIGHT};
      phase_o = lifted_q ? -phase : phase;
      if (kind_q == KIND_NONE || kind_q == KIND_WALL) begin
        {middlegame_o, endgame_o} = 36'd0;
      end else begin
        middlegame_o = worth(lifted_q != black_q, weight_q[WEIGHT_MIDDLEGAME+:16]);
        endgame_o = worth(lifted_q != black_q, weight_q[WEIGHT_ENDGAME+:16]);
      end
    end
  end
endmodule

`default_nettype wire
