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

// The square of the highest priority (a1 first, h8 last), or zero. Runs of squares meet in pairs,
// and each run's first square gains a binary digit a round.
function automatic [5:0] first_square(input [63:0] plane);
  reg [63:0] any;
  reg [6*64-1:0] digits;
  integer round, digit;
  begin
    {any, digits} = {plane, 384'd0};
    for (round = 0; round < 6; round = round + 1) begin
      for (digit = 0; digit < round; digit = digit + 1)
        digits[64*digit+:64] = any & digits[64*digit+:64] | ~any & digits[64*digit+:64] >> (1 << round);
      digits[64*round+:64] = ~any & any >> (1 << round);
      any = any | any >> (1 << round);
    end
    for (digit = 0; digit < 6; digit = digit + 1) first_square[digit] = digits[64*digit];
  end
endfunction

// verilator lint_on VARHIDDEN
