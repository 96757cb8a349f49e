`default_nettype none

// The theorem's statement on the chip with all its parts, for one run of commands that meets the
// condition of every claim. The position is 4k3/8/8/3pP3/8/8/8/4K2R w K d6, and the move castles.
module theorem_traces (
    input wire clk
);
  `include "spec_commands.vh"

  localparam [63:0] KIND0 = 64'h0000_0018_0000_0000, KIND1 = 64'h1000_0000_0000_0010;
  localparam [63:0] KIND2 = 64'h1000_0000_0000_0090, OURS = 64'h0000_0010_0000_0090;
  localparam [20:0] STATE = 21'h0b_000f;
  localparam [15:0] CASTLING = 16'o0704;

  (* tap = "dut.cmd_ready_o" *) wire cmd_ready;
  (* tap = "dut.rsp_valid_o" *) wire rsp_valid;
  (* tap = "dut.rsp_code_o" *) wire [2:0] rsp_code;
  (* tap = "dut.rsp_last_o" *) wire rsp_last;
  (* tap = "dut.rsp_data_o" *) wire [63:0] rsp_data;
  (* tap = "position" *) wire [276:0] position;

  reg started = 1'b0;
  reg [3:0] line = 4'd0;
  reg [4:0] cmd_op;
  reg [63:0] cmd_data;

  always @(posedge clk) begin
    started <= 1'b1;
    if (started && cmd_ready && line != 4'd11) line <= line + 4'd1;
  end

  always @* case (line)
    0: {cmd_op, cmd_data} = {LOAD_OURS, OURS};
    1: {cmd_op, cmd_data} = {LOAD_KIND0, KIND0};
    2: {cmd_op, cmd_data} = {LOAD_KIND1, KIND1};
    3: {cmd_op, cmd_data} = {LOAD_KIND2, KIND2};
    4: {cmd_op, cmd_data} = {LOAD_STATE, 43'd0, STATE};
    5: {cmd_op, cmd_data} = {LIST, 64'd0};
    6: {cmd_op, cmd_data} = {MAKE, 48'd0, CASTLING};
    7: {cmd_op, cmd_data} = {UNMAKE, rsp_data};
    8: {cmd_op, cmd_data} = {PERFT, 64'd3};
    9: {cmd_op, cmd_data} = {WALK, 64'd2};
    default: {cmd_op, cmd_data} = {SEARCH, 64'h1_0000_ffff};  // one ply; it waits for the weights
  endcase

  // A sequencer is stopped once it has a move on the board.
  wire [276:0] board = {STATE, OURS, KIND2, KIND1, KIND0};
  wire stop = started && position[276];

  theorem u_theorem (
      .clk, .reset(1'b0), .cmd_valid(line != 4'd11), .rsp_ready(1'b1), .stop, .cmd_op, .cmd_data,
      .board, .move(CASTLING), .any_ply(6'd0));
endmodule

`default_nettype wire
