// Questions about a whole plane, as shallow trees. A subtraction would answer some of them too, but
// as a carry chain through all 64 squares.
// verilator lint_off VARHIDDEN

// Each three squares are counted by a full adder, and those counts are added.
function automatic [6:0] population(input [63:0] plane);
  reg [63:0] ones, twos;
  integer square;
  begin
    ones = plane ^ plane >> 1 ^ plane >> 2;
    twos = plane & plane >> 1 | plane >> 2 & (plane ^ plane >> 1);
    population = 7'd0;
    for (square = 0; square < 64; square = square + 3) population = population + {5'd0, twos[square], ones[square]};
  end
endfunction

function automatic several(input [63:0] plane);
  reg [63:0] any, many;
  integer span;
  begin
    {any, many} = {plane, 64'd0};
    for (span = 1; span < 64; span = span * 2) begin
      many = many | many >> span | any & any >> span;
      any  = any | any >> span;
    end
    several = many[0];
  end
endfunction

// A bit for each rank that has a square, and the other way round.
function automatic [7:0] ranks_of(input [63:0] plane);
  reg [63:0] bits;
  begin
    bits = plane | plane >> 1;
    bits = bits | bits >> 2;
    bits = (bits | bits >> 4) & {8{8'h01}};
    bits = bits | bits >> 7;
    bits = bits | bits >> 14;
    ranks_of = bits[35:28] | bits[7:0];
  end
endfunction

function automatic [63:0] on_ranks(input [7:0] ranks);
  reg [63:0] bits;
  begin
    bits = {28'd0, ranks, 20'd0, ranks};
    bits = bits | bits << 14;
    bits = (bits | bits << 7) & {8{8'h01}};
    bits = bits | bits << 1;
    bits = bits | bits << 2;
    on_ranks = bits | bits << 4;
  end
endfunction

// The square of the highest priority (a1 first, h8 last) on `ranks`. None of those is empty, and
// there is one unless the plane is: the square is zero then. Runs of squares meet in pairs, and each
// run's first square gains a binary digit a round, so the ranks may come three rounds late.
function automatic [5:0] first_square(input [63:0] plane, input [7:0] ranks);
  reg [63:0] any;
  reg [6*64-1:0] digits;
  integer round, digit;
  begin
    {any, digits} = {plane, 384'd0};
    for (round = 0; round < 6; round = round + 1) begin
      if (round == 3) any = on_ranks(ranks);
      for (digit = 0; digit < round; digit = digit + 1)
        digits[64*digit+:64] = any & digits[64*digit+:64] | ~any & digits[64*digit+:64] >> (1 << round);
      digits[64*round+:64] = ~any & any >> (1 << round);
      any = any | any >> (1 << round);
    end
    for (digit = 0; digit < 6; digit = digit + 1) first_square[digit] = digits[64*digit];
  end
endfunction

// verilator lint_on VARHIDDEN
