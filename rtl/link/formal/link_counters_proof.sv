`default_nettype none

// The link counts cycles in all 48 bits, and passes on every byte of that count, of a response and
// of BUSY's nodes.
module link_counters_proof (
    input wire clk, rx_valid, tx_ready, cmd_ready, rsp_valid, rsp_last,
    input wire [7:0] rx_byte,
    input wire [63:0] nodes,
    (* for_all *) input wire [63:0] rsp_data
);
  `include "chiptest_link_defs.vh"

  reg started = 1'b0;
  wire cmd_valid, rsp_ready;
  chiptest_link dut (
      .clk_i(clk), .rst_i(!started), .rx_valid_i(rx_valid), .rx_byte_i(rx_byte),
      .tx_ready_i(tx_ready), .cmd_valid_o(cmd_valid), .cmd_ready_i(cmd_ready),
      .rsp_valid_i(rsp_valid), .rsp_ready_o(rsp_ready), .rsp_code_i(3'd0), .rsp_last_i(rsp_last),
      .rsp_data_i(rsp_data), .nodes_i(nodes));

  // ---- The records ----

  localparam [2:0] ENDED = 0, OFFER = 3, AWAIT = 4, WRITE = 6;
  (* tap = "u_runner.state_q" *) wire [2:0] state;
  (* tap = "u_runner.rst_i" *) wire reset;
  (* tap = "u_runner.turn_i" *) wire turn;
  (* tap = "u_runner.fill_o" *) wire [10:0] fill;
  (* tap = "u_runner.first_q" *) wire at_the_head;
  (* tap = "u_runner.summing_q" *) wire summing;
  (* tap = "u_runner.size_q" *) wire [2:0] size;
  (* tap = "u_runner.index_q" *) wire [2:0] index;
  (* tap = "u_runner.cycles_q" *) wire [47:0] cycles;

  reg wrote, recorded;
  reg [3:0] bytes;  // of the record's value, so far
  reg [7:0] written;
  reg [9:0] old_fill;
  reg [47:0] expected;
  (* word_of = "u_runner.page", at = "old_fill" *) wire [7:0] in_the_page;

  wire chip_works = cmd_valid || state == AWAIT && !rsp_valid || rsp_ready && !rsp_last;
  wire writes = state == WRITE && fill < LINK_PAGE_BYTES;
  wire [63:0] value = summing ? {16'd0, cycles} : rsp_data;
  wire [3:0] all_bytes = size == LINK_WIDEST ? 4'd8 : {1'b0, size};

  always @(posedge clk) begin
    started <= 1'b1;
    expected <= state == ENDED && turn ? 48'd0 : cycles + {47'd0, chip_works};
    {wrote, old_fill, written} <= {started && writes && !at_the_head, fill[9:0], value[8*bytes[2:0]+:8]};
    recorded <= !reset && state == WRITE;
    if (writes) bytes <= at_the_head ? 4'd0 : bytes + 4'd1;
  end

  always @* if (started) begin
    counts_cycles: assert (cycles == expected);
    if (wrote) writes_each_byte: assert (in_the_page == written);
    if (recorded && state != WRITE) leaves_no_byte_out: assert (value >> 8 * bytes == 64'd0);
    if (state == WRITE) holds_the_size: assert (value >> 8 * all_bytes == 64'd0
        && (at_the_head || bytes == {1'b0, index} && bytes < all_bytes));
    if (state >= OFFER && state != WRITE) holds_the_head: assert (at_the_head);
    holds_the_fill: assert (fill <= LINK_PAGE_BYTES);
  end

  // ---- BUSY ----

  localparam [2:0] BODY = 5;
  (* tap = "u_sender.send_i" *) wire send;
  (* tap = "u_sender.part_q" *) wire [2:0] part;
  (* tap = "u_sender.kind_q" *) wire [7:0] kind;
  (* tap = "u_sender.index_q" *) wire [10:0] place;
  (* tap = "u_sender.nodes_q" *) wire [63:0] its_nodes;
  (* tap = "u_sender.plain_q" *) wire [7:0] plain;

  reg sent = 1'b0, tells = 1'b0, told_all;
  reg [7:0] told;
  reg [63:0] nodes_then;

  always @(posedge clk) begin
    if (send) {sent, nodes_then} <= {1'b1, nodes};
    tells <= started && sent && !send && part == BODY && kind == LINK_BUSY;
    {told, told_all} <= {nodes_then[8*place[2:0]+:8], place == 11'd8};
  end

  always @* begin
    if (sent) keeps_the_nodes: assert (its_nodes == nodes_then);
    if (tells) tells_each_byte: assert (plain == told && (part != BODY) == told_all);
    if (started) a_reply_is_sent: cover (sent && part == 3'd2);
  end
endmodule

`default_nettype wire
