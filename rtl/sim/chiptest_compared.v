`default_nettype none

// The chip with the C model's signals beside its own, for a failure's waveform. For simulation only.
module chiptest_compared (
    input  wire        clk_i, rst_i, cmd_valid_i, rsp_ready_i, stop_i,
    input  wire [ 4:0] cmd_op_i,
    input  wire [63:0] cmd_data_i,
    output wire        cmd_ready_o, rsp_valid_o, rsp_last_o,
    output wire [ 2:0] rsp_code_o,
    output wire [63:0] rsp_data_o, nodes_o,
    output wire [63:0] probes_o[0:PROBES-1],
    input  wire        shown_i,                // else the scope `beside` rests
    input  wire [63:0] model_i[0:PROBES+6-1]   // its probes and outputs after the coming edge
);
  // verilator lint_off UNUSEDPARAM
  `include "chiptest_probes.vh"
  // verilator lint_on UNUSEDPARAM

  chiptest_probed u_probed (.*);

  // verilator tracing_off
  reg [63:0] model[0:PROBES+6-1], rtl[0:PROBES+6-1];
  // verilator tracing_on

  always @(posedge clk_i) if (shown_i) model <= model_i;

  always_latch
    if (shown_i) begin
      for (int i = 0; i < PROBES; i++) rtl[i] = probes_o[i];
      rtl[PROBES+0] = 64'(cmd_ready_o);
      rtl[PROBES+1] = 64'(rsp_valid_o);
      rtl[PROBES+2] = 64'(rsp_last_o);
      rtl[PROBES+3] = 64'(rsp_code_o);
      rtl[PROBES+4] = rsp_data_o;
      rtl[PROBES+5] = nodes_o;
    end

  function automatic [15:0] letters(input [5:0] square);
    letters = {"a" + 8'(square[2:0]), "1" + 8'(square[5:3])};
  endfunction

  function automatic [95:0] square_text(input [5:0] square);
    square_text = {letters(square), {10{" "}}};
  endfunction

  function automatic [95:0] move_text(input [15:0] move);
    reg [39:0] promotions = "qrbn ";
    move_text = move == 16'd0 ? "none        " : {
      letters(move[5:0]), letters(move[11:6]), move[15:12] > 4'd4 ? "?" : promotions[8*move[14:12]+:8], {7{" "}}
    };
  endfunction

  // verilator lint_off UNUSEDSIGNAL
  if (1) begin : beside
    `include "chiptest_beside.vh"  // made by csim/harness/read-signals
  end
  // verilator lint_on UNUSEDSIGNAL
endmodule

`default_nettype wire
