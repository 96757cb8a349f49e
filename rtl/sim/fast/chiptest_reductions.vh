// Takes the place of rtl/chiptest_reductions.vh in the builds for `rtl` and `lockstep`, where
// arithmetic is quicker. Every other simulation, and the proofs, have the real one.
// verilator lint_off VARHIDDEN
function automatic [6:0] population(input [63:0] plane);
  population = 7'($countones(plane));
endfunction

function automatic several(input [63:0] plane);
  several = |(plane & (plane - 64'd1));
endfunction

function automatic [7:0] ranks_of(input [63:0] plane);
  ranks_of = 8'((((plane & {8{8'h7f}}) + {8{8'h7f}} | plane) & {8{8'h80}}) * 64'h0002_0408_1020_4081 >> 56);
endfunction

function automatic [63:0] on_ranks(input [7:0] ranks);
  on_ranks = ((64'(ranks) * {8{8'h01}} & 64'h8040_2010_0804_0201) + {8{8'h7f}} >> 7 & {8{8'h01}}) * 64'hff;
endfunction

function automatic [5:0] first_square(input [63:0] plane, input [7:0] ranks);
  reg [63:0] squares;
  squares = plane & on_ranks(ranks);
  first_square = 6'($countones(~squares & (squares - 64'd1)));
endfunction
// verilator lint_on VARHIDDEN
