// The example design, with the fault that +fault=NAME names. Most show only where a white knight
// stands on a3, which is one ply from the start.
module faulty_adapter (
    input  wire          clk_i,
    input  wire          rst_i,
    input  wire          load_i,
    input  wire  [255:0] board_i,
    input  wire          black_i,
    input  wire  [3:0]   castling_i,
    input  wire  [7:0]   en_passant_i,
    output logic         valid_o,
    output logic [5:0]   from_o,
    output logic [5:0]   to_o,
    output logic [2:0]   promotion_o,
    output logic         done_o
);
    wire valid, done;
    wire [5:0] from, to;
    wire [2:0] promotion;

    chiptest_adapter u_sound (
        .valid_o(valid), .from_o(from), .to_o(to), .promotion_o(promotion), .done_o(done), .*
    );

    string fault = "";
    initial void'($value$plusargs("fault=%s", fault));

    wire sprung = board_i[4*16+:4] == 4'h2;
    wire [2:0] mover = board_i[4*from+:3];
    wire castles = mover == 6 && (to == from + 2 || to == from - 2);

    logic [15:0] echo;
    logic [31:0] spins = 0;

    always_comb begin
        {valid_o, from_o, to_o, promotion_o, done_o} = {valid, from, to, promotion, done};
        if (valid && promotion != 0) begin
            if (fault == "no-bishops") valid_o = promotion != 3;
            if (fault == "bare-promotion") {valid_o, promotion_o} = {promotion == 5, 3'd0};
        end
        if (valid && castles && fault == "takes-rook") to_o = to > from ? from + 3 : from - 4;
        if (done && fault == "last-twice") {valid_o, from_o, to_o, promotion_o} = echo;
        if (sprung) begin
            if (fault == "hang") done_o = 0;
            if (fault == "endless") {valid_o, done_o} = 2'b10;
            if (fault == "empty-source") from_o = 35;
            if (fault == "their-man") from_o = 4;
            if (fault == "own-man") to_o = 60;
            if (fault == "standing") to_o = from;
            if (fault == "crowns-king") promotion_o = 6;
            if (fault == "long-step" && from == 55 && to == 39) to_o = 31;
            if (fault == "wrong-target" && from == 62 && to == 47) to_o = 46;
            if (fault == "other-target" && from == 62 && to == 47) to_o = 45;
        end
    end

    always @(posedge clk_i) begin
        if (valid) echo <= {valid, from, to, promotion};
        if (sprung && valid) begin
            if (fault == "finish") $finish;
            if (fault == "assert") assert (!sprung);
            if (fault == "crash") $c("std::abort();");
            if (fault == "loop") while (sprung) spins = $random;
            if (fault == "chatter") $display("a word from the design");
        end
    end
endmodule
