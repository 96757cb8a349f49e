// From 12 MHz, an iCE40's oscillator runs at a multiple of that, from 533 to 1066 MHz, and is
// divided by a power of two.

function integer ice40_shift(input integer mhz);
  ice40_shift = mhz > 33 ? 4 : mhz > 16 ? 5 : 6;
endfunction

function integer ice40_multiplier(input integer mhz);
  ice40_multiplier = (mhz << ice40_shift(mhz)) / 12;
endfunction

function integer ice40_hz(input integer mhz);
  ice40_hz = (12_000_000 >> ice40_shift(mhz)) * ice40_multiplier(mhz);
endfunction
