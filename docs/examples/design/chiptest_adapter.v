// An adapter, from ChipTest's ports to a design's own. Copy it, and put your design in the place of
// `stepper`. docs/check-your-verilog.md describes the ports.
`default_nettype none

module chiptest_adapter (
    input  wire         clk_i,
    input  wire         rst_i,
    input  wire         load_i,
    input  wire [255:0] board_i,
    input  wire         black_i,
    input  wire [3:0]   castling_i,
    input  wire [7:0]   en_passant_i,
    output wire         valid_o,
    output wire [5:0]   from_o,
    output wire [5:0]   to_o,
    output wire [2:0]   promotion_o,
    output wire         done_o
);
    wire busy;

    stepper u_design (
        .clk       (clk_i),
        .rst_n     (!rst_i),
        .start     (load_i),
        .board     (board_i),
        .black     (black_i),
        .may_castle(black_i ? castling_i[3:2] : castling_i[1:0]),
        .passed    ({56'b0, en_passant_i} << (black_i ? 16 : 40)),
        .busy      (busy),
        .found     (valid_o),
        .move      ({promotion_o, to_o, from_o})
    );

    assign done_o = !busy;
endmodule

`default_nettype wire
