`default_nettype none

// Both bus wrappers and the serial design, each with a socket in its chip's place, and the UART
// alone at every board's clock. Only the device that `device_i` names is clocked.
module chiptest_interfaces (
    input  wire        clk_i, rst_i,
    input  wire [ 7:0] device_i,
    output wire [31:0] clock_hz_o,  // 0 for a bus, and past the last UART
    // The chip's pins
    output wire        rst_o, cmd_valid_o, rsp_ready_o, stop_o,
    output wire [ 4:0] cmd_op_o,
    output wire [63:0] cmd_data_o,
    input  wire        cmd_ready_i, rsp_valid_i, rsp_last_i,
    input  wire [ 2:0] rsp_code_i,
    input  wire [63:0] rsp_data_i, nodes_i,
    // The buses
    input  wire        wb_cyc_i, wb_stb_i, wb_we_i,
    input  wire [ 5:0] wb_adr_i,
    input  wire [ 3:0] wb_sel_i, s_axil_wstrb,
    input  wire [31:0] wb_dat_i, s_axil_wdata,
    output wire [31:0] wb_dat_o, s_axil_rdata,
    output wire        wb_ack_o, wb_err_o, wb_stall_o, irq_o,
    input  wire        s_axil_awvalid, s_axil_wvalid, s_axil_bready, s_axil_arvalid, s_axil_rready,
    output wire        s_axil_awready, s_axil_wready, s_axil_bvalid, s_axil_arready, s_axil_rvalid,
    input  wire [ 7:0] s_axil_awaddr, s_axil_araddr,
    input  wire [ 2:0] s_axil_awprot, s_axil_arprot,
    output wire [ 1:0] s_axil_bresp, s_axil_rresp,
    // The line. A UART alone sends back what it receives.
    input  wire        rx_i,
    output wire        tx_o,
    output wire [ 7:0] leds_o,
    input  wire [47:0] skip_i  // added to the link's count of cycles, to reach its high bits
);
  localparam [7:0] WISHBONE = 0, AXIL = 1, SERIAL = 2, FIRST_UART = 3;
  localparam integer SERIAL_HZ = 8_765_432;  // few cycles a bit, and not a whole number
  localparam BOARD_MHZ = {`BOARD_MHZ};       // 32 bits each
  localparam integer UARTS = $bits(BOARD_MHZ) / 32;

  wire [1:0] irq;
  wire [FIRST_UART+UARTS-1:0] tx;
  wire serial_clk = clk_i && device_i == SERIAL;

  chiptest_wishbone u_wishbone (.*, .clk_i(clk_i && device_i == WISHBONE), .irq_o(irq[WISHBONE]));
  chiptest_axil u_axil (.*, .clk_i(clk_i && device_i == AXIL), .irq_o(irq[AXIL]));
  chiptest_serial #(.CLOCK_HZ(SERIAL_HZ)) u_serial (.*, .clk_i(serial_clk), .run_i(!rst_i), .tx_o(tx[SERIAL]));

  always @(posedge serial_clk)
    if (skip_i != 0) u_serial.u_link.u_runner.cycles_q <= u_serial.u_link.u_runner.cycles_q + skip_i;

  for (genvar i = 0; i < UARTS; i++) begin : g_uart
    localparam integer HZ = 1_000_000 * BOARD_MHZ[32*i+:32];
    wire clk = clk_i && device_i == FIRST_UART + i;
    wire valid;
    wire [7:0] received;
    chiptest_uart_rx #(.CLOCK_HZ(HZ)) u_rx (.clk_i(clk), .rst_i, .line_i(rx_i), .valid_o(valid), .byte_o(received));
    chiptest_uart_tx #(.CLOCK_HZ(HZ)) u_tx (
        .clk_i(clk), .rst_i, .valid_i(valid), .ready_o(), .byte_i(received), .line_o(tx[FIRST_UART+i]));
  end

  assign irq_o = irq[device_i[0]];
  assign tx_o = tx[device_i];
  assign clock_hz_o = device_i == SERIAL ? SERIAL_HZ
                    : device_i < SERIAL || device_i >= FIRST_UART + UARTS ? 0
                    : 1_000_000 * BOARD_MHZ[32*(device_i-FIRST_UART)+:32];
  assign {rst_o, cmd_valid_o, rsp_ready_o, stop_o, cmd_op_o, cmd_data_o} =
      device_i == WISHBONE ? u_wishbone.u_registers.u_chip.given
    : device_i == AXIL ? u_axil.u_registers.u_chip.given : u_serial.u_chip.given;
endmodule

// The socket.
module chiptest #(
    parameter COUNT = 1, PERFT = 1, CHESS960 = 1, EVAL = 1, CORES = 1, SEARCH = 1, COMPACT = 0
) (
    input  wire        clk_i, rst_i, cmd_valid_i, rsp_ready_i, stop_i,
    input  wire [ 4:0] cmd_op_i,
    input  wire [63:0] cmd_data_i,
    output wire        cmd_ready_o, rsp_valid_o, rsp_last_o,
    output wire [ 2:0] rsp_code_o,
    output wire [63:0] rsp_data_o, nodes_o
);
  wire [72:0] given = {rst_i, cmd_valid_i, rsp_ready_i, stop_i, cmd_op_i, cmd_data_i};
  assign cmd_ready_o = chiptest_interfaces.cmd_ready_i;
  assign rsp_valid_o = chiptest_interfaces.rsp_valid_i;
  assign rsp_last_o = chiptest_interfaces.rsp_last_i;
  assign rsp_code_o = chiptest_interfaces.rsp_code_i;
  assign rsp_data_o = chiptest_interfaces.rsp_data_i;
  assign nodes_o = chiptest_interfaces.nodes_i;
endmodule

`default_nettype wire
