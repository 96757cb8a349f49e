// Plays a file from `chiptest regress --vectors` into `chiptest`, RTL or netlist, and compares all
// its outputs after every edge, the first reset's included. An X or a Z is a mismatch.
//   +vectors=FILE
// Compile it with -DNO_SEARCH for the vectors of ChipTest 0.1.0, whose chip had no search,
// or with -DCOMPACT for those of `--core compact`.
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
`ifdef COMPACT
  defparam u_chip.COMPACT = 1;
`elsif NO_SEARCH
  defparam u_chip.SEARCH = 1'b0;
`endif

  task automatic show(input [8*4-1:0] side, input [133:0] pins);
    $display("  %s ready %b valid %b code %h last %b data %h nodes %h", side, pins[133], pins[132],
             pins[131:129], pins[128], pins[127:64], pins[63:0]);
  endtask

  string path;
  integer file, version, cycles, cycle, found;
  reg [8*200-1:0] text, word;
  reg [63:0] seed, field[0:FIELDS-1], value, checksum, sum;
  reg [133:0] expected;
  reg has_checksum;

  task automatic damaged(input integer line, input string cause);
    $fatal(1, "%s:%0d: the file is damaged: %s", path, line, cause);
  endtask

  task automatic read_first_line;
    text = 0;
    found = $rewind(file);
    found = $fgets(text, file);
    found = $sscanf(text, "// chiptest-vectors %d cycles %d seed %d %s %h", version, cycles, seed,
                    word, checksum);
    if (found < 1 || version !== 1)
      $fatal(1, "%s:1: these are not ChipTest's vectors of version 1", path);
    has_checksum = found == 5 && word == "checksum" && ^checksum !== 1'bx;
    if (found != 3 && !has_checksum || ^{cycles, seed} === 1'bx || cycles < 1)
      damaged(1, "its first line cannot be read");
    sum = add_to_checksum(64'(cycles), seed);
  endtask

  function automatic [63:0] add_to_checksum(input [63:0] so_far, input [63:0] number);
    add_to_checksum = (so_far ^ so_far >> 32 ^ number) * 64'h9e3779b97f4a7c15;
  endfunction

  function automatic integer bits_of(input integer place);
    bits_of = place == 3 || place >= 10 ? 64 : place == 2 ? 5 : place == 8 ? 3 : 1;
  endfunction

  task automatic read_line;
    for (integer i = 0; i < FIELDS; i = i + 1) begin
      if ($fscanf(file, "%h", value) != 1 || ^value === 1'bx || value >> bits_of(i) != 0)
        damaged(cycle + 1, "a field is missing, or does not fit its port");
      field[i] = value;
      sum = add_to_checksum(sum, value);
    end
  endtask

  // The whole file is checked before the chip sees any of it.
  task automatic check_file;
    read_first_line;
    for (cycle = 1; cycle <= cycles; cycle = cycle + 1) begin
      read_line;
      if (cycle == 1 && !field[0]) damaged(2, "its first cycle is no reset");
    end
    if ($fscanf(file, "%s", text) == 1) damaged(cycles + 2, "it goes on after its last cycle");
    if (has_checksum && sum != checksum) damaged(1, "its cycles do not match the checksum");
  endtask

  initial begin
    if (!$value$plusargs("vectors=%s", path)) $fatal(1, "name the file: +vectors=FILE");
    file = $fopen(path, "r");
    if (file == 0) $fatal(1, "cannot open %s", path);
    check_file;

    read_first_line;
    for (cycle = 1; cycle <= cycles; cycle = cycle + 1) begin
      read_line;
      clk = 1'b0;
      {rst, cmd_valid, cmd_op, cmd_data} = {field[0][0], field[1][0], field[2][4:0], field[3]};
      {rsp_ready, stop} = {field[4][0], field[5][0]};
      expected = {field[6][0], field[7][0], field[8][2:0], field[9][0], field[10], field[11]};
      #5 clk = 1'b1;
      #5;
      if (outputs !== expected) begin
        show("file", expected);
        show("chip", outputs);
        if (!has_checksum)
          $fatal(1, "%s:%0d differs from the chip. %s%s", path, cycle + 1,
                 "It is from ChipTest 0.1.0: run chiptest renew on it, and compile the bench with -DNO_SEARCH. ",
                 "Such a file has no checksum, and may be damaged");
        $fatal(1, "%0s in cycle %0d (%s:%0d)",
               ^outputs === 1'bx ? "an X at an output" : "a wrong output", cycle, path, cycle + 1);
      end
    end
    $display("PASS: %0d cycles of seed %0d, no mismatch and no X", cycles, seed);
    $finish;
  end
endmodule
