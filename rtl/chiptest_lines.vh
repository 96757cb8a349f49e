// The four lines through one square, each as a byte. What one square sees is worked out on those 32
// bits, for a third of the logic that the whole array would take. It needs
// chiptest_planes.vh and chiptest_reductions.vh.
// verilator lint_off VARHIDDEN

// Where the bytes stand in a word of lines. A file's has a bit for each rank, the others one for
// each file. So a signal runs along them all as it would along the first four ranks.
localparam LINE_FILE = 0, LINE_RANK = 8, LINE_DIAG = 16, LINE_ANTI = 24;

// Every line in this direction that holds one of the squares: gathered at its end, and spread back.
function automatic [63:0] whole_lines(input integer east_by, input integer north_by, input [63:0] plane);
  reg [63:0] ends;
  begin
    ends = (plane | ray(east_by, north_by, plane, ~64'd0)) & ~ray(-east_by, -north_by, ~64'd0, 64'd0);
    whole_lines = ends | ray(-east_by, -north_by, ends, ~64'd0);
  end
endfunction

function automatic [7:0] files_of(input [63:0] plane);
  reg [31:0] half;
  reg [15:0] quarter;
  begin
    half = plane[63:32] | plane[31:0];
    quarter = half[31:16] | half[15:0];
    files_of = quarter[15:8] | quarter[7:0];
  end
endfunction

function automatic [63:0] on_files(input [7:0] files);
  on_files = {8{files}};
endfunction

// The word of lines, from a plane for each that has nothing off that line.
function automatic [63:0] lines_of(input [63:0] file, input [63:0] rank, input [63:0] diag, input [63:0] anti);
  lines_of = {32'd0, files_of(anti), files_of(diag), files_of(rank), ranks_of(file)};
endfunction

// A knight's hops from one square, given as a bit for its file and one for its rank.
function automatic [63:0] hops_from(input [7:0] file, input [7:0] rank);
  hops_from = on_files(file << 1 | file >> 1) & on_ranks(rank << 2 | rank >> 2)
            | on_files(file << 2 | file >> 2) & on_ranks(rank << 1 | rank >> 1);
endfunction
// verilator lint_on VARHIDDEN
