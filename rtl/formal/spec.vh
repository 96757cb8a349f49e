// The specification's words, taken from docs/chip.md: it reads none of the RTL's headers.
// verilator lint_off UNUSEDPARAM
localparam [2:0] EMPTY = 0, PAWN = 1, KNIGHT = 2, BISHOP = 3, ROOK = 4, QUEEN = 5, KING = 6;
localparam [2:0] WALL = 7;

localparam [276:0] START_POSITION = {
  21'h00_8f8f, 64'h0000_0000_0000_ffff,
  64'h9900_0000_0000_0099, 64'h7600_0000_0000_0076, 64'h2cff_0000_0000_ff2c
};
// verilator lint_on UNUSEDPARAM

// A board as the chip gives it: no empty square is marked as ours.
function automatic [276:0] tidied(input [276:0] words);
  tidied = words & {21'h1f_ffff, words[0+:64] | words[64+:64] | words[128+:64], ~192'd0};
endfunction
