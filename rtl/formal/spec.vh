// The specification's words, taken from docs/chip.md: it reads none of the RTL's headers.
// verilator lint_off UNUSEDPARAM
localparam [2:0] EMPTY = 0, PAWN = 1, KNIGHT = 2, BISHOP = 3, ROOK = 4, QUEEN = 5, KING = 6;
localparam [2:0] WALL = 7;
// verilator lint_on UNUSEDPARAM
