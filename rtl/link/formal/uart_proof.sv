`default_nettype none

// The receiver, wired to the transmitter, at a rate that does not divide the clock: 8 1/3 cycles
// a bit. Bytes come back to back or with any pause.
module uart_proof (
    input wire clk, valid,
    input wire [7:0] data
);
  reg started = 1'b0;
  always @(posedge clk) started <= 1'b1;

  wire ready, line, arrived;
  wire [7:0] received;

  chiptest_uart_tx #(.BAUD(3_000_000)) u_tx (
      .clk_i(clk), .rst_i(!started), .valid_i(valid), .ready_o(ready), .byte_i(data), .line_o(line));
  chiptest_uart_rx #(.BAUD(3_000_000)) u_rx (
      .clk_i(clk), .rst_i(!started), .line_i(line), .valid_o(arrived), .byte_o(received));

  reg under_way = 1'b0;
  reg [7:0] sent;
  always @(posedge clk) begin
    if (arrived) under_way <= 1'b0;
    if (started && valid && ready) {under_way, sent} <= {1'b1, data};
  end

  always @* begin
    if (started) begin
      right_byte: assert (!arrived || under_way && received == sent);
      none_lost: assert (!ready || !under_way || arrived);
      arrives: cover (arrived && received == 8'ha5);
    end
  end
endmodule

`default_nettype wire
