// Plays a file from `chiptest regress --vectors` into `chiptest`, RTL or netlist, and compares all
// its outputs after every edge, the first reset's included. An X or a Z is a mismatch.
//   +vectors=FILE
module vectors_tb;
  localparam integer FIELDS = 12;

  reg clk, rst, cmd_valid, rsp_ready, stop;
  reg [4:0] cmd_op;
  reg [63:0] cmd_data;

  wire cmd_ready, rsp_valid, rsp_last;
  wire [2:0] rsp_code;
  wire [63:0] rsp_data, nodes;
  wire [133:0] outputs = {cmd_ready, rsp_valid, rsp_code, rsp_last, rsp_data, nodes};

  chiptest u_chip (
      .clk_i(clk), .rst_i(rst), .stop_i(stop), .nodes_o(nodes),
      .cmd_valid_i(cmd_valid), .cmd_ready_o(cmd_ready), .cmd_op_i(cmd_op), .cmd_data_i(cmd_data),
      .rsp_valid_o(rsp_valid), .rsp_ready_i(rsp_ready), .rsp_code_o(rsp_code),
      .rsp_last_o(rsp_last), .rsp_data_o(rsp_data));

  task automatic show(input [8*5-1:0] side, input [133:0] pins);
    $display("  %s ready %b valid %b code %h last %b data %h nodes %h", side, pins[133], pins[132],
             pins[131:129], pins[128], pins[127:64], pins[63:0]);
  endtask

  string path;
  integer file, version, cycles, cycle;
  reg [63:0] seed, field[0:FIELDS-1], value;
  reg [133:0] expected;

  task automatic read_line;
    for (integer i = 0; i < FIELDS; i = i + 1) begin
      if ($fscanf(file, "%h", value) != 1 || ^value === 1'bx)
        $fatal(1, "%s:%0d: the line is damaged or missing", path, cycle + 1);
      field[i] = value;
    end
  endtask

  initial begin
    if (!$value$plusargs("vectors=%s", path)) $fatal(1, "name the file: +vectors=FILE");
    file = $fopen(path, "r");
    if (file == 0) $fatal(1, "cannot open %s", path);
    if ($fscanf(file, "// chiptest-vectors %d cycles %d seed %d", version, cycles, seed) != 3
        || version != 1 || cycles < 1)
      $fatal(1, "%s:1: these are not ChipTest's vectors of version 1", path);

    for (cycle = 1; cycle <= cycles; cycle = cycle + 1) begin
      read_line;
      clk = 1'b0;
      {rst, cmd_valid, cmd_op, cmd_data} = {field[0][0], field[1][0], field[2][4:0], field[3]};
      {rsp_ready, stop} = {field[4][0], field[5][0]};
      expected = {field[6][0], field[7][0], field[8][2:0], field[9][0], field[10], field[11]};
      #5 clk = 1'b1;
      #5;
      if (outputs !== expected) begin
        show("model", expected);
        show("chip ", outputs);
        $fatal(1, "%0s in cycle %0d (%s:%0d)",
               ^outputs === 1'bx ? "an X at an output" : "a wrong output", cycle, path, cycle + 1);
      end
    end
    $display("PASS: %0d cycles of seed %0d, no mismatch and no X", cycles, seed);
    $finish;
  end
endmodule
