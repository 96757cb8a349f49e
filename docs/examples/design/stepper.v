// A small pseudo-legal move generator, which stands for yours. It walks each man's lines, one
// square a cycle. The position must hold still while it is busy.
`default_nettype none

module stepper (
    input  wire         clk,
    input  wire         rst_n,
    input  wire         start,
    input  wire [255:0] board,      // a square is {black, kind}
    input  wire         black,
    input  wire [1:0]   may_castle, // of the side to move: {long, short}
    input  wire [63:0]  passed,     // the square behind a pawn's double step
    output wire         busy,
    output wire         found,
    output wire [14:0]  move        // {promotion, to, from}
);
    localparam [2:0] EMPTY = 0, PAWN = 1, KNIGHT = 2, BISHOP = 3, ROOK = 4, QUEEN = 5, KING = 6;

    // A way's {ranks, files}: four straight ones, four diagonals, and the knight's eight.
    function automatic [7:0] step_of(input [3:0] index);
        case (index)
            0: step_of = 8'h10;   1: step_of = 8'hf0;   2: step_of = 8'h01;   3: step_of = 8'h0f;
            4: step_of = 8'h11;   5: step_of = 8'h1f;   6: step_of = 8'hf1;   7: step_of = 8'hff;
            8: step_of = 8'h21;   9: step_of = 8'h2f;  10: step_of = 8'he1;  11: step_of = 8'hef;
           12: step_of = 8'h12;  13: step_of = 8'h1e;  14: step_of = 8'hf2;  15: step_of = 8'hfe;
        endcase
    endfunction

    function automatic [2:0] kind_on(input [5:0] square);
        kind_on = board[4*square+:3];
    endfunction

    function automatic is_ours(input [5:0] square);
        is_ours = kind_on(square) != EMPTY && board[4*square+3] == black;
    endfunction

    reg [6:0] source;  // 64 when the list has ended
    reg [5:0] reached; // the square that this step leaves
    reg [3:0] way;
    reg [2:0] crown;   // what the next promotion gives
    reg       walking;

    wire [5:0] from = source[5:0];
    wire [2:0] kind = kind_on(from);
    wire [3:0] first_way = kind == KNIGHT ? 8 : kind == BISHOP ? 4 : 0;
    wire [3:0] last_way = kind == KNIGHT ? 15 : kind == ROOK ? 3 : 7;

    wire [7:0] step = step_of(way);
    wire [3:0] rank = {1'b0, reached[5:3]} + step[7:4];
    wire [3:0] file = {1'b0, reached[2:0]} + step[3:0];
    wire [5:0] to = {rank[2:0], file[2:0]};
    wire       empty = kind_on(to) == EMPTY;

    wire forward = step[7:4] == (black ? 4'hf : 4'h1);
    wire straight = step[3:0] == 0;
    wire pawn_may = forward && (straight ? empty : !empty || passed[to]);
    wire promotes = kind == PAWN && (rank == 0 || rank == 7);

    // A double step and castling are second steps along a line.
    wire doubles = straight && reached[5:3] == (black ? 6 : 1);
    wire short_clear = may_castle[0] && kind_on(from + 2) == EMPTY;
    wire long_clear = may_castle[1] && kind_on(from - 2) == EMPTY && kind_on(from - 3) == EMPTY;
    wire castles = reached == from && (way == 2 && short_clear || way == 3 && long_clear);
    wire goes_on = found && empty && (kind == PAWN ? doubles : kind == KING ? castles : kind != KNIGHT);

    assign busy = !source[6];
    assign found = walking && !rank[3] && !file[3] && !is_ours(to) && (kind != PAWN || pawn_may);
    assign move = {promotes ? crown : EMPTY, to, from};

    always @(posedge clk)
        if (!rst_n || start) begin
            source <= rst_n ? 0 : 64;
            walking <= 0;
        end else if (!walking) begin
            if (busy && is_ours(from)) walking <= 1;
            else if (busy) source <= source + 1;
            reached <= from;
            way <= first_way;
            crown <= QUEEN;
        end else if (found && promotes && crown != KNIGHT) begin
            crown <= crown - 1;
        end else if (goes_on) begin
            reached <= to;
        end else if (way != last_way) begin
            reached <= from;
            way <= way + 1;
            crown <= QUEEN;
        end else begin
            source <= source + 1;
            walking <= 0;
        end
endmodule

`default_nettype wire
