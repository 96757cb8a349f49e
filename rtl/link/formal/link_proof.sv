`default_nettype none

// The link, for any bytes at any time, and any chip that holds a response until it is taken.
module link_proof (
    input wire clk, rx_valid, tx_ready, cmd_ready, rsp_offered, rsp_last,
    input wire [7:0] rx_byte
);
  `include "chiptest_link_defs.vh"

  reg started = 1'b0;
  always @(posedge clk) started <= 1'b1;

  wire cmd_valid, rsp_ready, chip_rst, open;
  wire [4:0] cmd_op;
  reg waiting = 1'b0;
  wire rsp_valid = waiting || rsp_offered;
  always @(posedge clk) waiting <= rsp_valid && !rsp_ready;

  chiptest_link dut (
      .clk_i(clk), .rst_i(!started), .rx_valid_i(rx_valid), .rx_byte_i(rx_byte),
      .tx_ready_i(tx_ready), .chip_rst_o(chip_rst), .open_o(open),
      .cmd_valid_o(cmd_valid), .cmd_ready_i(cmd_ready), .cmd_op_o(cmd_op),
      .rsp_valid_i(rsp_valid), .rsp_ready_o(rsp_ready), .rsp_code_i(3'd0), .rsp_last_i(rsp_last),
      .rsp_data_i(64'd0), .nodes_i(64'd0));

  (* hierconn *) wire \dut.turn , \dut.reset , \dut.intact , \dut.request , \dut.ended ;
  (* hierconn *) wire \dut.sending , \dut.closed , \dut.u_sender.paged , \dut.u_runner.writing ;
  (* hierconn *) wire \dut.u_receiver.escaped_q , \dut.u_receiver.dropping_q ;
  (* hierconn *) wire \dut.u_runner.summing_q ;
  (* hierconn *) wire [7:0] \dut.asked_number , \dut.number , \dut.version ;
  (* hierconn *) wire [2:0] \dut.u_runner.state_q ;
  (* hierconn *) wire [9:0] \dut.u_receiver.count_q ;
  (* hierconn *) wire [10:0] \dut.fill ;

  wire sending_page = \dut.sending && \dut.u_sender.paged ;
  wire recording = \dut.u_runner.state_q == 3'd5 || \dut.u_runner.state_q == 3'd6;  // MEASURE, WRITE
  reg was_reset = 1'b0, marked = 1'b0, offered = 1'b0;
  reg [7:0] served;
  reg [4:0] offered_op;
  always @(posedge clk) begin
    if (started && \dut.reset ) was_reset <= 1'b1;
    if (\dut.reset || \dut.turn ) served <= \dut.asked_number ;
    marked <= started && rx_valid && rx_byte == LINK_MARK;
    offered <= started && cmd_valid && !cmd_ready;
    offered_op <= cmd_op;
  end

  always @* begin
    if (started) begin
      // No request is acted on twice, out of turn, or if it is damaged or of another version.
      once: assert (!\dut.turn || was_reset && \dut.asked_number == served + 8'd1);
      only_intact: assert (!(\dut.turn || \dut.reset ) || \dut.intact && \dut.version == LINK_VERSION);
      idle_until_reset: assert (was_reset || \dut.ended );
      knows_its_number: assert (open == was_reset && (!open || \dut.number == served));

      page_holds: assert (!sending_page || \dut.closed && !\dut.turn && !\dut.reset );
      closed_page_is_not_written: assert (!(\dut.closed && \dut.u_runner.writing ));
      page_fits: assert (\dut.fill <= LINK_PAGE_BYTES);

      // Whatever came before it, a mark leaves a frame to judge or a clean start.
      finds_frames: assert (!marked || !\dut.u_receiver.dropping_q && (\dut.request
          || \dut.u_receiver.count_q == 10'd0 && !\dut.u_receiver.escaped_q ));

      command_holds: assert (!offered || chip_rst || cmd_valid && cmd_op == offered_op);
      takes_only_responses: assert (!rsp_ready || rsp_valid);
      records_only_responses: assert (!recording || \dut.u_runner.summing_q || waiting);
      sums_last: assert (!\dut.u_runner.summing_q || recording || \dut.ended );

      runs_a_command: cover (rsp_ready);
      sends_a_page: cover (sending_page && \dut.ended );
    end
  end
endmodule

`default_nettype wire
