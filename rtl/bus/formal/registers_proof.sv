`default_nettype none

// Any accesses at all, and a chip that may answer anything. Each wrapper makes one access here for
// each of its own.
module registers_proof (
    input wire clk_i, rst_i, access, write,
    input wire [5:0] word,
    input wire [3:0] lanes,
    input wire [31:0] data
);
  `include "chiptest_registers.vh"

  wire error;
  wire [31:0] read;
  (* hierconn *) wire [63:0] \dut.u_chip.nodes_o , \dut.u_chip.rsp_data_o ;
  (* hierconn *) wire \dut.u_chip.rst_i , \dut.u_chip.cmd_valid_i , \dut.u_chip.rsp_ready_i ;
  wire taken = \dut.u_chip.rsp_ready_i ;

  chiptest_registers #(.COUNT(0), .PERFT(0), .EVAL(0), .SEARCH(0)) dut (
      .clk_i(clk_i), .rst_i(rst_i), .access_i(access), .write_i(write), .word_i(word),
      .lanes_i(lanes), .data_i(data), .data_o(read), .error_o(error), .irq_o());

  wire reads = access && !write;
  wire writes = access && write && &lanes;
  wire harmless = access && (!write || lanes == 4'd0);
  reg started = 1'b0;
  reg held, was_harmless, read_a_count;
  reg [31:0] expected, high_nodes;  // as they were when the low half was read

  always @(posedge clk_i) begin
    started <= started || rst_i;
    was_harmless <= !rst_i && harmless && word < REGS_WORDS;
    if (\dut.u_chip.cmd_valid_i ) held <= data[REG_COMMAND_HOLD];
    if (reads && word == REG_NODES_LOW) high_nodes <= \dut.u_chip.nodes_o [63:32];
    if (rst_i) {held, high_nodes} <= 33'd0;

    read_a_count <= !rst_i && reads;
    case (word)
      REG_NODES_LOW: expected <= \dut.u_chip.nodes_o [31:0];
      REG_NODES_HIGH: expected <= high_nodes;
      REG_RESULT_LOW: expected <= \dut.u_chip.rsp_data_o [31:0];
      REG_RESULT_HIGH: expected <= \dut.u_chip.rsp_data_o [63:32];
      default: read_a_count <= 1'b0;
    endcase
  end

  always @* if (started && !rst_i) begin
    only_a_write_takes_a_held_response:
    assert (!held || taken == (writes && word == REG_CONTROL && data[REG_CONTROL_TAKE]));
    a_read_takes_any_other: assert (held || taken == (reads && word == REG_RESPONSE));
    neighbours_start_nothing: assert (!harmless || !\dut.u_chip.cmd_valid_i  && !\dut.u_chip.rst_i );
    neighbours_are_no_error: assert (!was_harmless || !error);
    counts_are_read_in_full: assert (!read_a_count || read == expected);
    held_response_read: cover (held && reads && word == REG_RESPONSE);
    held_response_taken: cover (held && taken);
  end
endmodule

`default_nettype wire
